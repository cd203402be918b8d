//! Every way in which a well-formed script can be wrong, in Quirrel's words and then in the host's.

use crate::syntax::complaints;

complaints! {
    // Names.
    unknown_name(name) => "Unknown variable [{name}]",
        "unknown name `{name}`: a script must declare it before this point, or the host must \
         expose or register it before compiling";
    name_taken(subject, name, holder, role) => "{subject} name '{name}' conflicts with {holder}",
        "`{name}` is already the name of {role}; choose another name";
    used_early(name) => "binding '{name}' cannot be used before its definition",
        "`{name}` has no value yet; assign to it before this line";
    never_defined(name) => "forward declaration '{name}' is never defined",
        "`let {name}` never gets a value; give it one, or declare it with `local`";
    defined_twice(name) => "binding '{name}' is already defined; a 'let' binding accepts a single \
                            assignment (declare it with 'local' to allow more)",
        "`{name}` already has its value; declare it with `local` to assign to it again";
    defined_elsewhere(name) =>
        "forward declaration '{name}' must be initialized in its declaring scope",
        "`{name}` must get its value in the block that declares it; or declare it with `local`";

    // Writes.
    assigned_binding(name) => "can't assign to binding '{name}' (probably declaring using 'local' \
                               was intended, but 'let' was used)",
        "`{name}` cannot be reassigned; only a `local` or a parameter can";
    not_assignable() => "can't assign to expression",
        "only a `local`, a parameter or a slot can be assigned to";
    not_steppable() => "argument of inc/dec operation is not assignable",
        "`++` and `--` need a `local`, a parameter or a slot";
    not_creatable() => "can't 'create' a local slot",
        "`<-` creates a slot, as in `table.key <- value`; use `=` for a variable, or `< -` to compare";
    not_deletable(what) => "can't delete {what}", "`delete` needs a slot, as in `delete table.key`";

    // Control flow.
    outside_loop(word) => "'{word}' has to be in a loop block",
        "there is no loop in this function for `{word}` to act on";
    await_outside_async() => "'await' can only be used inside an async function",
        "`await` needs the function around it to be `async`";
    yield_inside_async() => "'yield' is not allowed inside an async function; use 'await'",
        "an `async` function cannot `yield`; it waits with `await`";

    // Types.
    wrong_type(found, mask) => "expression of type '{found}' cannot be assigned to type '{mask}'",
        "expected a value of type `{mask}`, but this one is `{found}`";
    missing_await(mask, name) => "call to async function returns a Future, not '{mask}'; \
                                  did you mean 'await {name}(...)'?",
        "expected a value of type `{mask}`, but this call gives a future; put `await` before it";
    missing_value(what, mask) => "{what} type differs from the declared type",
        "this needs a value, because the type `{mask}` does not include null";

    // Constants.
    not_constant(what) => "{what} is not allowed in constant",
        "this cannot be worked out while compiling; use `let` or `static` instead of `const`";
    name_not_constant(name) => "Identifier '{name}' is not a compile-time constant",
        "`{name}` is not a compile-time constant";
    impure_call() => "Only calls to pure functions are allowed in constant expressions",
        "a constant can call only a constant function that is marked `[pure]`";
    null_safe_call() => "Nullable calls are not supported in constant expressions",
        "a constant cannot contain a null-safe call";
    failed_call(cause) => "Failed to evaluate constant initializer call",
        "the call in this constant failed: {cause}";
    failed_operation(cause) => "{cause}", "this constant expression fails: {cause}";
    captures_variable(name) => "const function cannot have outer variables",
        "a `const` function cannot use the outer variable `{name}`";
    missing_enum_member(key) => "invalid enum [no '{key}' field in 'enum']",
        "this constant has no member `{key}`";
    missing_field(key) => "Field '{key}' not found in constant object",
        "this constant has no member `{key}`";
    missing_slot(kind, key) => "{kind} slot {key} not found in constant object",
        "this constant has nothing at `[{key}]`";

    // Imports.
    nothing_to_import(module) => "module '{module}' export is not a table or class",
        "`{module}` returns no table or class to take names from; write `import \"{module}\" as name`";
    missing_export(name, module) => "no field '{name}' in module '{module}' exports",
        "the module `{module}` does not export `{name}`";
    import_conflict(name) => "Duplicate field '{name}' in imported bindings",
        "`{name}` already means something else here; import it under another name with `as`";

    // The limits of the bytecode.
    out_of_registers() =>
        "too many function stack slots: bytecode supports at most 256 slots per function",
        "this function needs more than 256 variables, arguments and temporaries at once; \
         split it, or keep some of the values in a table";
    too_many_clauses(most) => "too many active catch clauses: bytecode supports at most {most} \
                               simultaneously active traps per function",
        "more than {most} `catch` clauses cover this code; move part of it into a function";
    too_many_memos() => "too many static memos in function",
        "this function has more than 65,535 `static` expressions; split it";
    too_many_captures() => "too many outer variables in function",
        "this function uses more than 65,535 outer variables; split it";
}
