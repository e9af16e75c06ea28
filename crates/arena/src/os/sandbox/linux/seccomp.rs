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
    seccompiler::apply_filter(&[&REFUSE_X32[..], &compile()?].concat())
}

const REFUSED: [libc::c_long; 23] = [
    // Some families, such as vsock, reach past a network namespace.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_io_uring_setup,
    // One launcher's sandboxes share its network and IPC namespaces, so nothing may stay in those.
    libc::SYS_bind,
    libc::SYS_mq_open,
    // Key rings are inherited, and would outlast the game.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // The sandbox's first process must stay ours.
    libc::SYS_ptrace,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    // Memory that is in no process's resident set.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_shmget,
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

/// The x32 ABI has x86-64's architecture code, but numbers its calls from 2^30.
const REFUSE_X32: [sock_filter; 3] = {
    use libc::{BPF_ABS, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, ENOSYS, SECCOMP_RET_ERRNO};
    [
        sock_filter { code: (BPF_LD | BPF_ABS) as u16, jt: 0, jf: 0, k: 0 },
        sock_filter { code: (BPF_JMP | BPF_JGE) as u16, jt: 0, jf: 1, k: 1 << 30 },
        sock_filter { code: BPF_RET as u16, jt: 0, jf: 0, k: SECCOMP_RET_ERRNO | ENOSYS as u32 },
    ]
};

fn compile() -> Result<BpfProgram, BackendError> {
    let when = |argument, operator, value: libc::c_int| {
        let test = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, operator, value as u64);
        SeccompRule::new(vec![test?])
    };
    let when_set = |argument, bits| when(argument, SeccompCmpOp::MaskedEq(bits as u64), bits);
    let mut rules = BTreeMap::from(REFUSED.map(|call| (call, Vec::new())));
    // A datagram socket can send to any socket that has a name.
    let datagram = when(1, SeccompCmpOp::MaskedEq(0b110), libc::SOCK_DGRAM)?;
    rules.insert(libc::SYS_socketpair, vec![when(0, SeccompCmpOp::Ne, libc::AF_UNIX)?, datagram]);
    rules.insert(libc::SYS_mmap, vec![when_set(3, libc::MAP_SHARED | libc::MAP_ANONYMOUS)?]);
    // A lower limit on open files would keep the init from measuring.
    rules.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Eq, 1)?]);
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, machine)?.try_into()
}
