//! Measures the memory use of running processes. Only Linux and macOS are supported.
//!
//! On other systems, and on a Linux kernel without `/proc/PID/task/TID/children`, this finds no
//! process. A memory limit is then only checked when the run ends.

use std::ffi::c_int;

/// The maximum number of processes in one scan. Without this limit, a command that forks forever
/// could keep us from checking its time limit.
const MOST_PROCESSES: usize = 4096;

/// Returns the memory, in bytes, of the largest descendant of `ancestor`. Returns 0 if the
/// system does not report it.
pub(super) fn largest_descendant(ancestor: c_int) -> u64 {
    let (mut waiting, mut largest) = (children(ancestor), 0);
    for _ in 0..MOST_PROCESSES {
        let Some(process) = waiting.pop() else { break };
        largest = largest.max(bytes_used(process).unwrap_or(0));
        waiting.extend(children(process));
    }
    largest
}

/// Reads the list of every thread, because Linux lists a child under the thread that started it.
#[cfg(not(target_os = "macos"))]
fn children(process: c_int) -> Vec<c_int> {
    let lists = String::from_iter(file_of_each_thread(process, "children"));
    lists.split_whitespace().flat_map(str::parse).collect()
}

/// All the threads give the same figure, but a main thread that has ended gives none.
#[cfg(not(target_os = "macos"))]
fn bytes_used(process: c_int) -> Option<u64> {
    file_of_each_thread(process, "status").find_map(|status| {
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(1024 * peak.strip_suffix("kB")?.trim().parse::<u64>().ok()?)
    })
}

#[cfg(not(target_os = "macos"))]
fn file_of_each_thread(process: c_int, name: &str) -> impl Iterator<Item = String> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    let files = threads.flatten().flat_map(move |thread| std::fs::read(thread.path().join(name)));
    // A file can contain the program's name, which may not be valid UTF-8.
    files.map(|bytes| String::from_utf8_lossy(&bytes).into())
}

#[cfg(target_os = "macos")]
fn children(process: c_int) -> Vec<c_int> {
    unsafe extern "C" {
        fn proc_listchildpids(parent: c_int, list: *mut c_int, bytes: c_int) -> c_int;
    }
    let mut list = [0; 256];
    // SAFETY: the call writes no more than the size of `list`.
    unsafe { proc_listchildpids(process, list.as_mut_ptr(), size_of_val(&list) as c_int) };
    list.into_iter().take_while(|&child| child > 0).collect()
}

/// Gives the physical footprint. Unlike the resident size, it includes the pages that macOS has
/// compressed.
#[cfg(target_os = "macos")]
fn bytes_used(process: c_int) -> Option<u64> {
    const RUSAGE_INFO_V0: c_int = 0;
    /// The place of `ri_phys_footprint` in `struct rusage_info_v0`, in 64-bit words.
    const FOOTPRINT: usize = 9;
    unsafe extern "C" {
        fn proc_pid_rusage(process: c_int, version: c_int, info: &mut [u64; 12]) -> c_int;
    }
    let mut info = [0; 12];
    // SAFETY: `info` has the size and the alignment of `struct rusage_info_v0`.
    (unsafe { proc_pid_rusage(process, RUSAGE_INFO_V0, &mut info) } == 0).then_some(info[FOOTPRINT])
}
