//! Input that would not fit in memory.

use crate::sandbox::Sandbox;

#[test]
fn an_endless_script_is_refused() {
    let line = "yes \"# $(printf %01000d 0)\" | ops repl /dev/stdin";
    let error = Sandbox::new().shell(line).failed(2);
    assert!(
        error.contains("ops::limit") && error.contains("larger than 256 MiB"),
        "{error}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_script_beyond_the_memory_limit_is_refused() {
    let line = "ulimit -v 200000; yes \"# $(printf %01000d 0)\" | ops repl /dev/stdin";
    let error = Sandbox::new().shell(line).failed(2);
    assert!(
        error.contains("ops::limit") && error.contains("memory limit"),
        "{error}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_typed_line_takes_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "typed",
        format!("{}\n:back 3\nprint sum", "L".repeat(1 << 20)),
    );
    let line = "ulimit -v 150000; ops repl --error-format short < typed";
    assert_eq!(sandbox.shell(line).fine(), "88\n");
}
