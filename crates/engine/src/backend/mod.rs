//! The vector back ends, and choosing one at run time.
//!
//! The x86 lane types run instructions that not every processor has. They are private to this
//! module and are handed out only by [`Backend::run`], and a [`Backend`] exists only for
//! instruction sets that were detected. That is what makes their `unsafe` blocks sound.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod narrow;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
mod shared;
#[cfg(target_feature = "simd128")]
mod simd128;

use std::{fmt, str::FromStr, sync::LazyLock};

use linesmith_settings::words::{quote, squash};

use crate::lanes::Lanes;

/// A name that is no back end of this processor.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("this processor has no back end {}; use one of: {available}", quote(name))]
pub struct NoSuchBackend {
    name: String,
    available: String,
}

/// An instruction set that this processor has. All back ends choose the same moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// AVX-512 without a vector bit count, as on Skylake.
    #[cfg(target_arch = "x86_64")]
    Avx512Basic,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    /// A WebAssembly module that has these instructions loads only where they run. So it needs no other back end.
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(not(target_feature = "simd128"))]
    Portable,
}

impl Backend {
    /// The back ends that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, avx512::detected(true)),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512Basic, avx512::detected(false)),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, avx2::detected()),
            #[cfg(target_arch = "aarch64")]
            (Kind::Neon, true),
            #[cfg(target_feature = "simd128")]
            (Kind::Simd128, true),
            #[cfg(not(target_feature = "simd128"))]
            (Kind::Portable, true),
        ];
        kinds.into_iter().filter(|&(_, detected)| detected).map(|(kind, _)| Self(kind)).collect()
    }

    /// The back end that `LINESMITH_BACKEND` names, or else the fastest.
    pub fn from_environment() -> Result<Self, NoSuchBackend> {
        match std::env::var_os("LINESMITH_BACKEND").filter(|name| !name.is_empty()) {
            Some(name) => name.to_string_lossy().parse(),
            None => Ok(Self::available()[0]),
        }
    }

    /// Runs `kernel` with this back end's lanes.
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => kernel.run::<avx512::Avx512<true>>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512Basic => kernel.run::<avx512::Avx512<false>>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => kernel.run::<avx2::Avx2>(),
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => kernel.run::<narrow::Pair<neon::Neon>>(),
            #[cfg(target_feature = "simd128")]
            Kind::Simd128 => kernel.run::<narrow::Pair<simd128::Simd128>>(),
            #[cfg(not(target_feature = "simd128"))]
            Kind::Portable => kernel.run::<portable::Portable>(),
        }
    }

    /// Calls `work`, which must be `#[inline(always)]`, where plain loops may use this back end's instructions.
    #[inline(always)]
    pub fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        struct Enabled<F>(F);

        impl<R, F: FnOnce() -> R> Kernel for Enabled<F> {
            type Output = R;

            fn run<L: Lanes>(self) -> R {
                L::enabled(self.0)
            }
        }

        self.run(Enabled(work))
    }
}

/// Work that is compiled for every back end.
pub trait Kernel {
    /// Its result.
    type Output;
    /// Does the work.
    fn run<L: Lanes>(self) -> Self::Output;
}

impl Default for Backend {
    /// [`from_environment`](Self::from_environment), or the fastest if that fails.
    fn default() -> Self {
        static CHOSEN: LazyLock<Backend> =
            LazyLock::new(|| Backend::from_environment().unwrap_or_else(|_| Backend::available()[0]));
        *CHOSEN
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512Basic => "avx512-basic",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "avx2",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Kind::Simd128 => "simd128",
            #[cfg(not(target_feature = "simd128"))]
            Kind::Portable => "portable",
        })
    }
}

impl FromStr for Backend {
    type Err = NoSuchBackend;

    /// `avx512` means the fastest kind of AVX-512 that the processor has.
    fn from_str(name: &str) -> Result<Self, NoSuchBackend> {
        let available = Self::available();
        let wanted = [squash(name), squash(name) + "basic"];
        let found = available.iter().find(|backend| wanted.contains(&squash(&backend.to_string())));
        found.copied().ok_or_else(|| NoSuchBackend {
            name: name.to_owned(),
            available: available.iter().map(Self::to_string).collect::<Vec<_>>().join(", "),
        })
    }
}
