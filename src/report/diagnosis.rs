//! What `ops stress` found out about a solution.
