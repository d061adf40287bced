use super::*;
use parlor_kit::*;
#[test]
fn stats() {
    use Level::*;
    for n in 1..=4 {
        for lv in [
            [Hard, Easy],
            [Hard, Normal],
            [Normal, Easy],
            [Easy, Easy],
            [Normal, Normal],
            [Hard, Hard],
        ] {
            let (mut w, mut g, mut own, mut pass, mut t, mut gold, mut still, mut kicks, mut quick) =
                ([0; 3], [0u32; 2], 0, 0, 0u32, 0, 0, 0, 0);
            let start = std::time::Instant::now();
            for seed in 0..12 {
                let mut m = Football::new(&Setup::new(2 * n, seed).with_teams(|s| s % 2));
                let mut last = 0;
                while m.outcome().is_none() {
                    let i: Vec<_> = (0..2 * n).map(|s| m.bot(s, lv[s % 2])).collect();
                    let mut c = Cues::default();
                    m.tick(&i, &mut c);
                    t += 1;
                    assert!(m.is_valid(2 * n));
                    kicks += c
                        .into_iter()
                        .filter(|c| *c.effect == effects::PASS || *c.effect == effects::SHOT)
                        .count();
                    if m.phase == Phase::Play {
                        last = m.phase_ticks;
                        if m.ball.body.velocity.length() < 0.7 {
                            still += 1
                        }
                    }
                    if let (Phase::Goal(x), 0) = (m.phase, m.phase_ticks) {
                        own += x.is_own_goal(&m.players) as u32;
                        pass += x.passer.is_some() as u32;
                        quick += (last < 180) as u32;
                    }
                }
                w[m.leader().map_or(2, |s| s as usize)] += 1;
                g[0] += m.goals[0] as u32;
                g[1] += m.goals[1] as u32;
                gold += (m.clock == 0) as u32;
            }
            println!(
                "{n} {lv:?} w{w:?} g{g:?} own{own} pass{pass} quick{quick} {}s time{gold} still{}% kicks/min{} {:.1}us",
                t / 720,
                still * 100 / t,
                kicks as u32 * 3600 / t,
                start.elapsed().as_micros() as f32 / t as f32
            );
        }
    }
}
