//! The entry of a table at a secret index, by reading every entry.

use crate::backend::Assembly;

/// Where a run of words adds up.
const SUMS: [&str; 8] = ["r4", "r5", "r6", "r7", "r8", "r10", "r11", "lr"];

/// A function of the result, the table, its number of entries, and the index. An entry has an even number of words.
///
/// r2 counts the index down in its upper half and the entries in its lower, so it borrows at just the entry that is
/// wanted. The mask is then −1, and MLS adds that entry.
pub fn routine(words: usize) -> Assembly {
    let mut lines = vec!["orr r2, r2, r3, lsl #16".to_string(), format!("push {{r0, r1, r2, {}}}", SUMS.join(", "))];
    for start in (0..words).step_by(SUMS.len()) {
        let sums = &SUMS[..SUMS.len().min(words - start)];
        if start > 0 {
            lines.extend(["ldrd r1, r2, [sp, #4]".into(), format!("add r1, r1, #{}", 4 * start)]);
        }
        lines.extend(sums.iter().map(|sum| format!("mov {sum}, #0")));
        lines.extend(["1: subs r2, r2, #0x10001", "sbc r3, r3, r3"].map(String::from));
        for (i, pair) in sums.chunks(2).enumerate().rev() {
            let address = if i == 0 { format!("[r1], #{}", 4 * words) } else { format!("[r1, #{}]", 8 * i) };
            lines.push(format!("ldrd r0, r12, {address}"));
            lines.extend(pair.iter().zip(["r0", "r12"]).map(|(sum, word)| format!("mls {sum}, {word}, r3, {sum}")));
        }
        lines.extend(["lsls r0, r2, #16", "bne 1b", "ldr r0, [sp]"].map(String::from));
        lines.extend((start > 0).then(|| format!("add r0, r0, #{}", 4 * start)));
        lines.push(format!("stm r0, {{{}}}", sums.join(", ")));
    }
    lines.push(format!("pop {{r0, r1, r2, {}}}", SUMS.join(", ").replace("lr", "pc")));
    Assembly { frame: 4 * (3 + SUMS.len()), bytes: 4 * lines.len(), instructions: lines.len(), lines }
}
