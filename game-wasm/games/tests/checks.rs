//! Every game passes the three checks that authors get.

macro_rules! checked {
    ($module:ident, $game:ident, $seeds:expr) => {
        mod $module {
            use parlor_games::$game;

            #[test]
            fn is_deterministic() {
                parlor_sim::assert_deterministic::<$game>(0..8);
            }

            #[test]
            fn survives_faults() {
                parlor_sim::assert_survives_faults::<$game>($seeds);
            }

            #[test]
            fn survives_damaged_snapshots() {
                parlor_sim::assert_survives_damage::<$game>(0..6);
            }
        }
    };
}

checked!(snake, Snake, 0..20);
checked!(bomber, Bomber, 20..40);
checked!(arena, Arena, 40..60);
checked!(football, Football, 60..72);
checked!(rally, Rally, 80..92);
checked!(comets, Comets, 100..112);
