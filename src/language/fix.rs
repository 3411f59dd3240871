//! Applying the certain fixes of a script's diagnostics.
