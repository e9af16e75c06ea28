//! Why this machine forbids the sandbox's namespaces, and how to allow them.

use std::fs;
use std::path::Path;

const DOCKER: &str = "This is a Docker container. Start it with these options:
  --user 1000 --security-opt seccomp=unconfined --security-opt apparmor=unconfined \
--security-opt systempaths=unconfined";

const APPARMOR: &str =
    "AppArmor restricts user namespaces here, as on Ubuntu 24.04. Allow them to bubblewrap:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict";

/// The sysctls that disable user namespaces when zero, each with a value that enables them.
const SWITCHES: [(&str, u32); 2] =
    [("user.max_user_namespaces", 15_000), ("kernel.unprivileged_userns_clone", 1)];

/// Each restriction that is in force here, with how to lift it.
pub(in crate::os) fn restrictions() -> Vec<String> {
    let is_set = |name: &str, value| {
        let text = fs::read_to_string(format!("/proc/sys/{}", name.replace('.', "/")));
        text.is_ok_and(|text| text.trim() == value)
    };
    let mut found = Vec::new();
    if Path::new("/.dockerenv").exists() {
        found.push(DOCKER.to_owned());
    }
    if is_set("kernel.apparmor_restrict_unprivileged_userns", "1")
        && !Path::new("/etc/apparmor.d/bwrap-userns-restrict").exists()
    {
        found.push(APPARMOR.to_owned());
    }
    for (name, value) in SWITCHES.into_iter().filter(|(name, _)| is_set(name, "0")) {
        found.push(format!(
            "User namespaces are switched off here. Switch them on:\n  \
             echo {name}={value} | sudo tee -a /etc/sysctl.d/99-userns.conf && sudo sysctl --system"
        ));
    }
    found
}
