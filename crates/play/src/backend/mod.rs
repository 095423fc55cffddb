//! The vector back ends, and choosing one at run time.
//!
//! The x86 lane types run instructions that not every processor has. They are private to this
//! module and are handed out only by [`Backend::run`], and a [`Backend`] exists only for
//! instruction sets that were detected. That is what makes their `unsafe` blocks sound.

/// Implements the operators of `Lanes`, each from an expression in the two operands.
macro_rules! operators {
    (impl $generics:tt $lanes:ty, |$a:ident, $b:ident| $($operator:ident $method:ident $result:expr;)+) => {
        $(operators!(@one $generics $lanes, $operator, fn $method(self, $b: Self) -> Self { let $a = self; $result });)+
        operators!(@one $generics $lanes, Not, fn not(self) -> Self { self ^ Self::splat(!0) });
    };
    (@one [$($generics:tt)*] $lanes:ty, $operator:ident, $method:item) => {
        impl<$($generics)*> std::ops::$operator for $lanes {
            type Output = Self;

            #[inline(always)]
            $method
        }
    };
}

/// Marks each function `#[inline(always)]`.
macro_rules! inline {
    ($($function:item)+) => { $(#[inline(always)] $function)+ };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::{fmt, str::FromStr, sync::LazyLock};

use linesmith_features::vector::{Lanes, Plan};
use linesmith_sim::{Rules, text};

use crate::Error;
use crate::engine::{Engine, VectorEngine};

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
            (Kind::Portable, true),
        ];
        kinds.into_iter().filter(|&(_, detected)| detected).map(|(kind, _)| Self(kind)).collect()
    }

    /// The back end that `LINESMITH_BACKEND` names, or else the fastest.
    pub fn from_environment() -> Result<Self, Error> {
        match std::env::var_os("LINESMITH_BACKEND").filter(|name| !name.is_empty()) {
            Some(name) => name.to_string_lossy().parse().map_err(|e| Error::Invalid(format!("LINESMITH_BACKEND: {e}"))),
            None => Ok(Self::available()[0]),
        }
    }

    /// Runs `kernel` with this back end's lanes.
    #[doc(hidden)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => kernel.run::<avx512::Avx512<true>>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512Basic => kernel.run::<avx512::Avx512<false>>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => kernel.run::<avx2::Avx2>(),
            Kind::Portable => kernel.run::<portable::Portable>(),
        }
    }

    /// Calls `work`, which must be `#[inline(always)]`, where plain loops may use this back end's instructions.
    #[inline(always)]
    pub(crate) fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        struct Enabled<F>(F);

        impl<R, F: FnOnce() -> R> Kernel for Enabled<F> {
            type Output = R;

            fn run<L: Lanes>(self) -> R {
                L::enabled(self.0)
            }
        }

        self.run(Enabled(work))
    }

    #[inline(never)]
    pub(crate) fn engine(self, plan: Plan, rules: &Rules) -> Box<dyn Engine> {
        struct Build<'a>(Plan, &'a Rules);

        impl Kernel for Build<'_> {
            type Output = Box<dyn Engine>;

            fn run<L: Lanes>(self) -> Self::Output {
                Box::new(VectorEngine::<L>::new(self.0, self.1))
            }
        }

        self.run(Build(plan, rules))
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
            Kind::Portable => "portable",
        })
    }
}

impl FromStr for Backend {
    type Err = Error;

    /// `avx512` means the fastest kind of AVX-512 that the processor has.
    fn from_str(name: &str) -> Result<Self, Error> {
        let (available, wanted) = (Self::available(), text::squash(name));
        let named =
            |backend: &&Self| [wanted.clone(), format!("{wanted}basic")].contains(&text::squash(&backend.to_string()));
        available.iter().find(named).copied().ok_or_else(|| {
            let names = available.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
            Error::Invalid(format!("this processor has no back end {}; use one of: {names}", text::quote(name)))
        })
    }
}

/// `bit_length` without a leading-zero count: the exponent of the number as a float. Bits eight
/// places under a set bit are cleared first, so that the conversion cannot round up to a power of two.
#[inline(always)]
fn bit_length_by_exponent<L: Lanes>(word: L) -> L {
    ((word & !word.shr(8)).float().0.shr(23) - L::splat(126)).max(L::zero())
}

/// The words followed by zeros.
#[inline(always)]
fn widen<const N: usize>(lanes: [u32; N]) -> [u32; 16] {
    let mut words = [0; 16];
    words[..N].copy_from_slice(&lanes);
    words
}
