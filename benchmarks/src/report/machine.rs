//! The name under which this machine's figures are kept.

/// `BENCH_MACHINE`, or else the CPU's generation. A virtual machine's own name for its CPU, such as "AMD EPYC", is the
/// same for several generations, so the family and the model decide.
pub fn name() -> String {
    if let Some(name) = std::env::var("BENCH_MACHINE").ok().filter(|name| !name.is_empty()) {
        return name;
    }
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let [Some(vendor), Some(family), Some(model)] = ["vendor_id", "cpu family", "model"].map(|key| field(&info, key))
    else {
        eprintln!("error: cannot tell which CPU this is; name the machine in BENCH_MACHINE");
        std::process::exit(2);
    };
    match (vendor, family, model) {
        ("GenuineIntel", "6", "85") => "Skylake".into(),
        ("GenuineIntel", "6", "106") => "Ice Lake".into(),
        ("AuthenticAMD", "25", "1") => "Zen 3".into(),
        ("AuthenticAMD", "26", "2") => "Zen 5".into(),
        _ => format!("{vendor} family {family} model {model}"),
    }
}

fn field<'a>(info: &'a str, key: &str) -> Option<&'a str> {
    let mut fields = info.lines().filter_map(|line| line.split_once(':'));
    fields.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
}
