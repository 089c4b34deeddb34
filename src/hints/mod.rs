//! Steps of logic: found, explained and rated.
