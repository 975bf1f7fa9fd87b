"""Measures the conformance kit against machine-made faults in the rules: `make mutants`."""
