//! Settings under study, read from the environment.

macro_rules! knob {
    ($name:literal, $default:expr) => {{
        static VALUE: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| {
            std::env::var(concat!("KF_", $name)).map_or($default, |value| value.parse().unwrap())
        });
        *VALUE
    }};
}
pub(crate) use knob;
