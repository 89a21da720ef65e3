//! Running the built-in algorithms against ground truth, and comparing them.
