"""Chooses a method for P-256 on a microcontroller, and plots cost against memory in plan.svg. Needs pandas."""

import pandas

import polyradix

curve = polyradix.Curve("P-256")

# On this chip a squaring takes 0.9 of a field product, an addition 0.1 and an inversion 60. It has 512 bytes to spare.
ranking = polyradix.plan(curve=curve, sqr=0.9, add=0.1, inv=60, max_bytes=512, top=5, plot="plan.svg")
print(pandas.DataFrame(ranking)[["mean", "points", "bytes", "model", "method"]].to_string())

best, binary = ranking[0], polyradix.cost("binary", curve=curve, sqr=0.9, add=0.1, inv=60)
print(f"The best saves {1 - best['mean'] / binary['mean']:.0%} on double-and-add. Like it, it reveals its scalar.")

# The winner runs here too, which gives test vectors for the firmware.
print(curve.generator.mul_vartime(12345, best["method"], model=best["model"]))
