//! Windows.

use std::fs::OpenOptions;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use crate::quoting::cmd_arguments;

/// Has Ctrl-C and Ctrl-Break set these flags. Only the first call's count.
pub fn set_when_asked_to_stop(flags: Vec<Arc<AtomicBool>>) -> io::Result<()> {
    static FLAGS: OnceLock<Vec<Arc<AtomicBool>>> = OnceLock::new();

    extern "system" fn handle(event: u32) -> i32 {
        let is_a_key = [CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event);
        FLAGS.get().filter(|_| is_a_key).into_iter().flatten().for_each(|flag| flag.store(true, Relaxed));
        is_a_key.into()
    }

    FLAGS.get_or_init(|| flags);
    // SAFETY: the handler lasts as long as the process, and may run on any thread.
    check(unsafe { SetConsoleCtrlHandler(Some(handle), 1) })
}

/// The options for making a hidden file.
pub fn hidden_file() -> OpenOptions {
    const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
    let mut options = OpenOptions::new();
    options.attributes(FILE_ATTRIBUTE_HIDDEN);
    options
}

/// A running shell command. It and whatever it started end when this is dropped, or when this process ends.
pub struct ShellCommand {
    /// The shell, with all three of its streams piped.
    pub child: Child,
    job: Job,
}

impl ShellCommand {
    /// Starts `command` in `cmd`.
    pub fn start(command: &str) -> io::Result<Self> {
        let job = Job::new()?;
        // `arg` would quote for the C runtime, whose rules `cmd` does not follow.
        let mut shell = Command::new("cmd");
        shell.raw_arg(cmd_arguments(command)).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own it ignores Ctrl-C, which would otherwise fail its game before the run knew why.
        // It starts suspended, so that it can start nothing before it is in the job.
        shell.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED);
        let running = Self { child: shell.spawn()?, job };
        running.job.take_and_resume(&running.child).map(|()| running)
    }
}

impl Drop for ShellCommand {
    /// The command may end by itself at any moment, so errors mean nothing here. Closing the job ends the rest.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A job object that ends its processes when it is closed. The system closes it however this process ends.
struct Job(OwnedHandle);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library keeps a child's first thread to itself, so `ResumeThread` cannot be used.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

impl Job {
    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null. The result is null, or a new handle that nothing else owns.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (address, size) = (ptr::from_ref(&limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` has the type that this class names and the size that is given.
        check(unsafe {
            SetInformationJobObject(job.0.as_raw_handle(), JobObjectExtendedLimitInformation, address, size)
        })?;
        Ok(job)
    }

    fn take_and_resume(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles stay open while they are borrowed.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) })?;
        // SAFETY: the same holds for this one.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("it could not be resumed, with the status {status:#x}"))),
        }
    }
}

fn check(has_succeeded: i32) -> io::Result<()> {
    if has_succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
