//! Strategies and ready checks for property-testing bindings.
