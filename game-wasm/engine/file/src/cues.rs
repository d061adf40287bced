//! The cues and the logged lines at the end of a [`Report`](crate::Report).

use parlor_kit::{Asset, Cues, Effect, Sound, Tone, Wave, vec2};

use crate::append;
use crate::asset::MAX_PATH_BYTES;
use crate::drawing::{color_of, finite};
use crate::intern::intern;

/// More than the page plays at once. Any further tones are left out.
const MAX_TONES: usize = 64;

/// By their number in a cue.
const WAVES: [Wave; 5] = [
    Wave::Sine,
    Wave::Triangle,
    Wave::Square,
    Wave::Sawtooth,
    Wave::Noise,
];

/// Which tick of the call it came from, a seat, a position, and an effect as bytes: a
/// [`WireEffect`], and then the path of its sound file, if it has one.
type WireCue<'a> = (u8, Option<u8>, [f32; 2], &'a [u8]);
/// Its tones, sparks, reach, colour and shake, and whether it waits to be confirmed.
type WireEffect = (Vec<WireTone>, u8, f32, Option<[u8; 4]>, f32, bool);
/// Its wave, pitches, delay, length and volume.
type WireTone = (u8, (f32, f32), u16, u16, f32);

/// Each line of these ticks, with the index of its tick.
pub(crate) fn lines(ticks: &[Cues]) -> Vec<(u8, String)> {
    let lines = (0..=u8::MAX).zip(ticks).flat_map(|(tick, cues)| {
        let lines = cues.parts().1.iter();
        lines.map(move |line| (tick, line.clone()))
    });
    lines.collect()
}

pub(crate) fn write(out: &mut Vec<u8>, ticks: Vec<Cues>) {
    for (tick, cues) in ticks.into_iter().enumerate() {
        for cue in cues {
            let effect = write_effect(cue.effect);
            let seat = cue.seat.and_then(|seat| seat.try_into().ok());
            let cue: WireCue = (tick as u8, seat, [cue.at.x, cue.at.y], &effect);
            append(out, &cue);
        }
    }
}

/// The cues of so many ticks, as far as they can be read.
pub(crate) fn read(mut bytes: &[u8], lines: &[(u8, String)], ticks: usize) -> Vec<Cues> {
    let mut all = vec![Cues::default(); ticks];
    for _ in 0..Cues::LIMIT * ticks {
        let Ok((cue, rest)) = postcard::take_from_bytes::<WireCue>(bytes) else {
            break;
        };
        let (tick, seat, [x, y], effect) = cue;
        let effect = intern(effect, || read_effect(effect));
        if let Some((cues, effect)) = all.get_mut(usize::from(tick)).zip(effect) {
            cues.play(effect, seat.map(usize::from), vec2(finite(x), finite(y)));
        }
        bytes = rest;
    }
    for (tick, line) in lines {
        if let Some(cues) = all.get_mut(usize::from(*tick)) {
            cues.log(line);
        }
    }
    all
}

fn write_effect(it: &Effect) -> Vec<u8> {
    let tone = |it: &Tone| {
        (
            it.wave as u8,
            it.hertz,
            it.delay_ms,
            it.length_ms,
            it.volume,
        )
    };
    let tones = it.tones.iter().take(MAX_TONES).map(tone).collect();
    let color = it.color.map(|color| color.rgba());
    let effect: WireEffect = (
        tones,
        it.sparks,
        it.reach,
        color,
        it.shake,
        it.when_confirmed,
    );
    let mut bytes = Vec::new();
    append(&mut bytes, &effect);
    bytes.extend(it.sound.iter().flat_map(|sound| sound.0.path.bytes()));
    bytes
}

fn read_effect(bytes: &[u8]) -> Option<Effect> {
    let (effect, rest) = postcard::take_from_bytes::<WireEffect>(bytes).ok()?;
    let (tones, sparks, reach, color, shake, when_confirmed) = effect;
    let tone = |&(wave, (from, to), delay_ms, length_ms, volume): &WireTone| {
        let wave = WAVES.get(usize::from(wave)).copied().unwrap_or(Wave::Sine);
        let tone = Tone::new(wave, finite(from), finite(to), length_ms);
        tone.after(delay_ms).at_volume(finite(volume))
    };
    let path = str::from_utf8(rest).ok()?;
    (path.len() <= MAX_PATH_BYTES && tones.len() <= MAX_TONES).then(|| {
        let mut effect = Effect::new(Vec::from_iter(tones.iter().map(tone)).leak());
        (effect.color, effect.when_confirmed) = (color.map(color_of), when_confirmed);
        effect.sound = (!path.is_empty()).then(|| {
            let (path, bytes) = (&*String::from(path).leak(), &[]);
            Sound(Asset { path, bytes })
        });
        effect
            .with_sparks(sparks, finite(reach))
            .with_shake(finite(shake))
    })
}

#[cfg(test)]
mod tests {
    use parlor_kit::Color;

    use super::*;

    #[test]
    fn an_effect_crosses_unchanged_with_every_wave() {
        let tones = WAVES.map(|wave| Tone::new(wave, 1.0, 2.0, 3).after(4).at_volume(0.25));
        let effect = Effect::new(Vec::from(tones).leak()).with_sparks(5, 6.0);
        let effect = effect.with_color(Color::hex(0x123456).faded(0.3));
        let effect = effect.with_shake(0.5).once_confirmed();

        let (path, bytes) = ("pop.wav", &[]);

        for effect in [effect, effect.with_sound(Sound(Asset { path, bytes }))] {
            assert_eq!(read_effect(&write_effect(&effect)), Some(effect));
        }
    }
}
