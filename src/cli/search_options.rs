//! Flags that limit a live search.
