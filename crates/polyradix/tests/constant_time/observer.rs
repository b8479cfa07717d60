//! Watches a whole run of a program from outside, so that it needs neither symbols nor hooks.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy, Debug)]
pub enum Observer {
    /// How often each instruction ran, was mispredicted, and missed caches so small that another address soon changes
    /// those counts. Valgrind hides ADX, so this sees the portable kernels and `pclmul`.
    Callgrind,
    /// Every branch in its order, but no address of data. Its CPU has ADX and AVX2.
    Qemu,
}

/// Some counts for each place in the code. The first is how often it ran.
pub struct Profile(BTreeMap<String, Vec<u64>>);

const LOG: &str = "log";

impl Observer {
    fn command(self) -> String {
        match self {
            // A program reads its own map as it starts, and the debugger's file there has the process's number in its name.
            Self::Callgrind => format!(
                "valgrind -q --vgdb=no --tool=callgrind --callgrind-out-file={LOG} --dump-instr=yes --dump-line=no \
                 --compress-pos=no --compress-strings=no --branch-sim=yes --cache-sim=yes --I1=1024,1,64 \
                 --D1=1024,1,32 --LL=16384,1,64"
            ),
            Self::Qemu => format!("qemu-x86_64 -cpu max -d exec,nochain -D {LOG}"),
        }
    }

    /// Runs the program in `folder`, with the file `input` there as its stdin.
    pub fn watch(self, program: &Path, arguments: &str, folder: &Path) -> Profile {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/constant_time/steady.c");
        let built =
            Command::new("cc").args(["-shared", "-fPIC", "-o", "steady.so", source]).current_dir(folder).status();
        assert!(built.unwrap().success());
        let line = self.command();
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .arg(program)
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("LD_PRELOAD", "./steady.so");
        let output = command.stdin(File::open(folder.join("input")).unwrap()).output();
        let output = output.expect("valgrind and qemu-user are needed; scripts/test installs them");
        assert!(output.status.success() && !output.stdout.is_empty(), "{arguments}: {output:?}");
        let lines = BufReader::new(File::open(folder.join(LOG)).unwrap()).lines().map(Result::unwrap);
        let profile = match self {
            Self::Callgrind => Profile::of_costs(lines),
            Self::Qemu => Profile::of_blocks(lines),
        };
        assert!(profile.0.len() > 1000, "the log of {self:?} was not understood");
        profile
    }
}

impl Profile {
    fn of_costs(mut lines: impl Iterator<Item = String>) -> Self {
        let (mut places, mut object) = (BTreeMap::<_, Vec<u64>>::new(), String::new());
        while let Some(line) = lines.next() {
            if let Some(path) = line.strip_prefix("ob=") {
                object = path.rsplit('/').next().unwrap().into();
            } else if line.starts_with("calls=") {
                // It totals what the callee's own lines have.
                lines.next();
            // The loader looks up a few bytes beyond its environment, which are the kernel's random ones.
            } else if line.starts_with("0x") && !object.starts_with("ld-") {
                let (address, costs) = line.split_once(' ').unwrap();
                let totals = places.entry(format!("{object} {address}")).or_default();
                for (i, cost) in costs.split_whitespace().enumerate() {
                    totals.resize(totals.len().max(i + 1), 0);
                    totals[i] += cost.parse::<u64>().unwrap();
                }
            }
        }
        Self(places)
    }

    fn of_blocks(lines: impl Iterator<Item = String>) -> Self {
        let (mut runs, mut order) = (BTreeMap::<u64, u64>::new(), 0u64);
        for line in lines.filter(|line| line.starts_with("Trace")) {
            let address = u64::from_str_radix(line.split('/').nth(1).unwrap(), 16).unwrap();
            *runs.entry(address).or_default() += 1;
            order = (order.rotate_left(7) ^ address).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        let places = runs.into_iter().map(|(address, runs)| (format!("{address:#x}"), vec![runs]));
        Self(places.chain([("the order of the blocks".into(), vec![order])]).collect())
    }

    /// The places that ran more often in one than in the other.
    pub fn other_branches<'p>(&'p self, other: &'p Self) -> Vec<&'p String> {
        let runs = |profile: &Self, place: &String| profile.0.get(place).map(|counts| counts[0]);
        let places: BTreeSet<_> = self.0.keys().chain(other.0.keys()).collect();
        places.into_iter().filter(|place| runs(self, place) != runs(other, place)).collect()
    }

    /// The places of this one for which the other has any other count.
    pub fn other_counts(&self, other: &Self) -> Vec<&String> {
        self.0.iter().filter(|(place, counts)| other.0.get(*place) != Some(counts)).map(|(place, _)| place).collect()
    }
}
