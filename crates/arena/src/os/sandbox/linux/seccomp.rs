//! The system calls that a sandboxed program may not make.
//!
//! The namespaces are the walls. This filter closes what they leave shared, and the kinds of memory
//! that no process is charged for.

use std::collections::BTreeMap;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

/// Puts this process and all its descendants under the filter.
pub(super) fn apply() -> Result<(), seccompiler::Error> {
    seccompiler::apply_filter(&[&ABSENT[..], &compile()?].concat())
}

const REFUSED: &[libc::c_long] = &[
    // Some families, such as vsock, reach past a network namespace.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_io_uring_setup,
    libc::SYS_bind,
    // In a user namespace of its own, a program would have capabilities.
    libc::SYS_unshare,
    libc::SYS_setns,
    // Key rings are inherited, and would outlast the game.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // The supervisor must not be taken over or slowed.
    libc::SYS_sched_setaffinity,
    libc::SYS_ptrace,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    // Memory that is in no process's resident set.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_shmget,
    libc::SYS_mq_open,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_vmsplice,
    libc::SYS_setsockopt,
    libc::SYS_inotify_add_watch,
    // Large parts of the kernel that no bot needs.
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
];

/// Makes two things seem absent. The x32 ABI has x86-64's architecture code, but numbers its calls
/// from 2^30. `clone3` keeps its flags where no filter can read them, and libc falls back to `clone`.
const ABSENT: [sock_filter; 4] = {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, ENOSYS, SECCOMP_RET_ERRNO};
    [
        sock_filter { code: (BPF_LD | BPF_ABS) as u16, jt: 0, jf: 0, k: 0 },
        sock_filter { code: (BPF_JMP | BPF_JGE) as u16, jt: 1, jf: 0, k: 1 << 30 },
        sock_filter { code: (BPF_JMP | BPF_JEQ) as u16, jt: 0, jf: 1, k: libc::SYS_clone3 as u32 },
        sock_filter { code: BPF_RET as u16, jt: 0, jf: 0, k: SECCOMP_RET_ERRNO | ENOSYS as u32 },
    ]
};

fn compile() -> Result<BpfProgram, BackendError> {
    let when = |argument, operator, value: libc::c_int| {
        let test = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, operator, value as u64);
        SeccompRule::new(vec![test?])
    };
    let when_set = |argument, bits| when(argument, SeccompCmpOp::MaskedEq(bits as u64), bits);
    let mut rules = BTreeMap::from_iter(REFUSED.iter().map(|&call| (call, Vec::new())));
    rules.insert(libc::SYS_clone, vec![when_set(0, libc::CLONE_NEWUSER)?]);
    // A datagram socket can send to any socket that has a name.
    let datagram = when(1, SeccompCmpOp::MaskedEq(0b110), libc::SOCK_DGRAM)?;
    rules.insert(libc::SYS_socketpair, vec![when(0, SeccompCmpOp::Ne, libc::AF_UNIX)?, datagram]);
    rules.insert(libc::SYS_mmap, vec![when_set(3, libc::MAP_SHARED | libc::MAP_ANONYMOUS)?]);
    // The supervisor is process 1, and a lower limit or priority would keep it from measuring.
    for call in [libc::SYS_prlimit64, libc::SYS_sched_setscheduler, libc::SYS_sched_setattr] {
        rules.insert(call, vec![when(0, SeccompCmpOp::Eq, 1)?]);
    }
    let of_many = when(0, SeccompCmpOp::Ne, libc::PRIO_PROCESS as libc::c_int)?;
    rules.insert(libc::SYS_setpriority, vec![of_many, when(1, SeccompCmpOp::Eq, 1)?]);
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, machine)?.try_into()
}
