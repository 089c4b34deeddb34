//! Results to standard output or a file.
