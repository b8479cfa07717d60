# The last line of a test run that passed, from the output of `cargo test -- --show-output`. A test that leaves out
# all or part of its work prints a line that starts with "skipped", and is counted once.

/^---- .* stdout ----$/ { test++ }
/^skipped.*POLYRADIX_SHARED/ { vectors += !without_vectors[test]++; next }
/^skipped/ { machine += !unsuited[test]++ }

END {
  printf "All checks passed"
  if (vectors) printf " WITHOUT the outside vectors: %d tests skipped, as POLYRADIX_SHARED is unset", vectors
  if (machine) printf "; %d skipped that do not apply to this machine", machine
  print "."
}
