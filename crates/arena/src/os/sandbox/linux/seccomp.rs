//! The system calls that a sandboxed program may not make.
//!
//! The namespaces do most of the isolation. These filters block what they leave shared, memory that
//! no process is charged for, and ways to evade the supervisor.

use std::collections::BTreeMap;

use libc::{c_int, c_long};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

/// For each system call, the conditions under which it is caught. An empty list means always.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// The command of `fcntl` that chooses the signal for a file's events. `libc` lacks it.
const F_SETSIG: c_int = 10;

/// Puts this process and all its descendants under the filters. The later one has precedence.
pub(super) fn apply(may_connect: bool) -> Result<(), seccompiler::Error> {
    seccompiler::apply_filter(&compile(ignored()?, 0)?)?;
    let refusals = compile(refused(may_connect)?, libc::EPERM)?;
    seccompiler::apply_filter(&[&ABSENT[..], &refusals].concat())
}

const REFUSED: &[c_long] = &[
    // `io_uring` performs system calls that seccomp does not see.
    libc::SYS_io_uring_setup,
    // In a user namespace of its own, a program would have capabilities.
    libc::SYS_unshare,
    libc::SYS_setns,
    // Key rings are inherited, and would outlast the game.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // The supervisor must not be taken over.
    libc::SYS_ptrace,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    // A program keeps to its core.
    libc::SYS_sched_setaffinity,
    // These would show another bot's use of a shared file.
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    // Memory that is in no process's resident set.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_shmget,
    libc::SYS_mq_open,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_vmsplice,
    // Large parts of the kernel that no bot needs.
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
];

/// Fails three things with `ENOSYS`, so that programs fall back on others. The x32 ABI has x86-64's
/// architecture code, but numbers its calls from 2^30. `clone3` keeps its flags where no filter can
/// read them. A timer from `timer_create` could send SIGCONT to a paused program.
const ABSENT: [sock_filter; 5] = {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, ENOSYS, SECCOMP_RET_ERRNO};
    let if_equal = (BPF_JMP | BPF_JEQ) as u16;
    [
        sock_filter { code: (BPF_LD | BPF_ABS) as u16, jt: 0, jf: 0, k: 0 },
        sock_filter { code: (BPF_JMP | BPF_JGE) as u16, jt: 2, jf: 0, k: 1 << 30 },
        sock_filter { code: if_equal, jt: 1, jf: 0, k: libc::SYS_clone3 as u32 },
        sock_filter { code: if_equal, jt: 0, jf: 1, k: libc::SYS_timer_create as u32 },
        sock_filter { code: BPF_RET as u16, jt: 0, jf: 0, k: SECCOMP_RET_ERRNO | ENOSYS as u32 },
    ]
};

/// The calls that succeed and do nothing. Bots could signal each other through a lock on a file in
/// `/usr`, or the timestamps of `/dev/null`. Refusing the calls would break SQLite and `cp -p`.
fn ignored() -> Result<Rules, BackendError> {
    let locks = [libc::F_SETLK, libc::F_SETLKW, libc::F_OFD_SETLK, libc::F_OFD_SETLKW];
    let mut rules = Rules::from([(libc::SYS_flock, vec![]), (libc::SYS_utimensat, vec![])]);
    rules.insert(libc::SYS_fcntl, when_any(1, &locks)?);
    #[cfg(target_arch = "x86_64")]
    rules.extend([libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat].map(|it| (it, vec![])));
    Ok(rules)
}

fn refused(may_connect: bool) -> Result<Rules, BackendError> {
    let mut rules = Rules::from_iter(REFUSED.iter().map(|&call| (call, vec![])));
    let mut refuse = |call, cases: &[_]| rules.entry(call).or_default().extend_from_slice(cases);
    let when_set = |argument, bits| when(argument, MaskedEq(bits as u64), bits);
    refuse(libc::SYS_clone, &[when_set(0, libc::CLONE_NEWUSER)?]);
    refuse(libc::SYS_mmap, &[when_set(3, libc::MAP_SHARED | libc::MAP_ANONYMOUS)?]);
    refuse(libc::SYS_fcntl, &when_any(1, &[libc::F_SETLEASE, libc::F_NOTIFY, F_SETSIG])?);
    // Setting a file's time to now must fail, or Python's `Path.touch` would never create a file.
    let pointer =
        |argument, test| SeccompCondition::new(argument, SeccompCmpArgLen::Qword, test, 0);
    refuse(libc::SYS_utimensat, &[SeccompRule::new(vec![pointer(1, Ne)?, pointer(2, Eq)?])?]);

    // Some families, such as vsock, reach past a network namespace. A datagram needs no `connect`.
    for call in [libc::SYS_socket, libc::SYS_socketpair] {
        refuse(call, &[when(0, Ne, libc::AF_UNIX)?, when(1, MaskedEq(0b110), libc::SOCK_DGRAM)?]);
    }
    // Other options enlarge a socket's buffers.
    refuse(libc::SYS_setsockopt, &[when(2, Ne, libc::SO_REUSEADDR)?]);
    if !may_connect {
        refuse(libc::SYS_connect, &[]);
    }

    // The supervisor is process 1, and a lower limit or priority would keep it from measuring.
    for call in [libc::SYS_prlimit64, libc::SYS_sched_setscheduler, libc::SYS_sched_setattr] {
        refuse(call, &[when(0, Eq, 1)?]);
    }
    refuse(libc::SYS_setpriority, &[when(0, Ne, libc::PRIO_PROCESS as c_int)?, when(1, Eq, 1)?]);

    // Only the supervisor may end a pause. Each call is listed with the argument that is its signal.
    for (call, argument) in [
        (libc::SYS_kill, 1),
        (libc::SYS_tkill, 1),
        (libc::SYS_tgkill, 2),
        (libc::SYS_rt_sigqueueinfo, 1),
        (libc::SYS_rt_tgsigqueueinfo, 2),
        (libc::SYS_pidfd_send_signal, 1),
        (libc::SYS_prctl, 1),
    ] {
        refuse(call, &[when(argument, Eq, libc::SIGCONT)?]);
    }
    refuse(libc::SYS_clone, &[when(0, MaskedEq(libc::CSIGNAL as u64), libc::SIGCONT)?]);
    Ok(rules)
}

fn when(argument: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompRule, BackendError> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64);
    SeccompRule::new(vec![condition?])
}

fn when_any(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| when(argument, Eq, value)).collect()
}

/// A filter that answers the calls in `rules` with the error `number`, or with success for zero.
fn compile(rules: Rules, number: c_int) -> Result<BpfProgram, BackendError> {
    let (answer, machine) = (SeccompAction::Errno(number as u32), std::env::consts::ARCH);
    SeccompFilter::new(rules, SeccompAction::Allow, answer, machine.try_into()?)?.try_into()
}
