//! Boards from files, pictures, arguments and standard input.
