//! One description for closures, built-ins and host functions, and the forms that scripts get.

use std::fmt;
use std::sync::Arc;

use super::frames::free_variables;
use crate::heap::{CallSite, Heap, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Builtin, Group, HostFunction, Vm};

/// What the language declares as the type of a script function's `this`.
const SCRIPT_RECEIVER: TypeMask = TypeMask::TABLE
    .union(TypeMask::USERDATA)
    .union(TypeMask::INSTANCE)
    .union(TypeMask::CLASS)
    .union(TypeMask::NULL);

pub(in crate::stdlib) struct Description {
    name: Arc<str>,
    receiver: TypeMask,
    parameters: Vec<(Arc<str>, TypeMask)>,
    /// One for each optional parameter. The function keeps them alive.
    defaults: Vec<Raw>,
    variadic: Option<TypeMask>,
    result: TypeMask,
    is_pure: bool,
    is_nodiscard: bool,
    doc: Option<Arc<[u8]>>,
    free_variables: usize,
    /// Where it is written, or `None` for a native.
    definition: Option<CallSite>,
}

/// A mask as scripts see it: `any` is -1.
fn mask_value(mask: TypeMask) -> Raw {
    Raw::int(mask.bits().cast_signed().into())
}

impl Description {
    /// Gives `None` unless `function` is one.
    pub fn of(vm: &Vm, function: Raw) -> Option<Self> {
        Self::of_closure(vm, function)
            .or_else(|| vm.builtin_row(function).map(Self::of_builtin))
            .or_else(|| vm.host_function(function).map(Self::of_host))
    }

    fn of_closure(vm: &Vm, function: Raw) -> Option<Self> {
        let closure = vm.heap.closure(function)?;
        let code = vm.program.get(closure.code)?;
        let signature = &code.proto.signature;
        let defaults = closure.captures.iter().skip(code.proto.captures.len());
        let defaults = defaults.take(signature.default_count.into());
        Some(Self {
            name: Arc::clone(&signature.name),
            receiver: SCRIPT_RECEIVER,
            parameters: signature
                .parameters
                .iter()
                .map(|it| (Arc::clone(&it.name), it.mask))
                .collect(),
            defaults: defaults.map(|value| value.seen_through(function)).collect(),
            variadic: signature.variadic,
            result: signature.result,
            is_pure: signature.is_pure,
            is_nodiscard: signature.is_nodiscard,
            doc: signature.doc.clone(),
            free_variables: free_variables(vm, function).count(),
            definition: Some(code.site(0)),
        })
    }

    fn of_builtin((group, row): (&Group, &Builtin)) -> Self {
        Self {
            receiver: group.receiver,
            parameters: row.parameters().iter().map(|&(name, mask)| (name.into(), mask)).collect(),
            defaults: vec![Raw::NULL; row.parameters().len() - row.required],
            variadic: row.variadic,
            result: row.result,
            is_pure: row.is_pure,
            doc: row.doc.map(|doc| doc.as_bytes().into()),
            ..Self::of_native(row.name.into())
        }
    }

    fn of_host(host: &HostFunction) -> Self {
        let parameter = |position| (format!("arg{position}").into(), TypeMask::ANY);
        Self {
            parameters: (1..=host.required).map(parameter).collect(),
            variadic: (host.most != Some(host.required)).then_some(TypeMask::ANY),
            ..Self::of_native(Arc::clone(&host.name))
        }
    }

    fn of_native(name: Arc<str>) -> Self {
        Self {
            name,
            receiver: TypeMask::ANY,
            parameters: Vec::new(),
            defaults: Vec::new(),
            variadic: None,
            result: TypeMask::ANY,
            is_pure: false,
            is_nodiscard: false,
            doc: None,
            free_variables: 0,
            definition: None,
        }
    }

    fn required(&self) -> usize {
        self.parameters.len() - self.defaults.len()
    }

    /// The docstring, or null.
    pub fn doc(&self, heap: &mut Heap) -> Result<Raw, Throw> {
        let Some(doc) = &self.doc else { return Ok(Raw::NULL) };
        heap.meter.spend_on_bytes(doc.len())?;
        Ok(heap.intern(doc))
    }

    /// An array of the names and one of the masks, each after `leading` if there is one.
    fn parameter_arrays(&self, heap: &mut Heap, leading: Option<(&str, TypeMask)>) -> [Raw; 2] {
        let all =
            leading.into_iter().chain(self.parameters.iter().map(|(name, it)| (&**name, *it)));
        let (names, masks): (Vec<_>, Vec<_>) =
            all.map(|(name, mask)| (heap.intern(name), mask_value(mask))).unzip();
        [heap.new_array(&names), heap.new_array(&masks)]
    }

    /// A table of `fields`, and of those that both forms have.
    fn table_with(&self, heap: &mut Heap, mut fields: Vec<(&str, Raw)>) -> Result<Raw, Throw> {
        fields.extend([
            ("native", Raw::bool(self.definition.is_none())),
            ("pure", Raw::bool(self.is_pure)),
            ("nodiscard", Raw::bool(self.is_nodiscard)),
            ("fastcall", Raw::bool(false)),
            ("doc", self.doc(heap)?),
        ]);
        heap.meter.spend(fields.len() + self.parameters.len())?;
        heap.table_of(&fields)
    }

    /// The result of `getfuncinfos`, whose counts include `this`.
    pub fn to_function_infos(&self, heap: &mut Heap) -> Result<Raw, Throw> {
        let [names, masks] = self.parameter_arrays(heap, Some(("this", self.receiver)));
        let required = self.required() as i64 + 1;
        let mut fields = vec![
            ("name", heap.intern(&*self.name)),
            ("parameters", names),
            ("typecheck", masks),
            ("defparams", heap.new_array(&self.defaults)),
            ("required_params", Raw::int(required)),
            ("varargs", Raw::bool(self.variadic.is_some())),
            ("varargs_type_mask", self.variadic.map_or(Raw::int(0), mask_value)),
            ("return_type_mask", mask_value(self.result)),
            ("freevars", Raw::index(self.free_variables)),
        ];
        if let Some(CallSite { source, offset, .. }) = &self.definition {
            let line = Raw::int(source.line(*offset).into());
            fields.extend([("src", heap.intern(source.name())), ("line", line)]);
        } else {
            let is_exact = self.variadic.is_none() && self.defaults.is_empty();
            let check = Raw::int(if is_exact { required } else { -required });
            fields.extend([("src", Raw::NULL), ("line", Raw::NULL), ("paramscheck", check)]);
        }
        self.table_with(heap, fields)
    }

    /// The result of `get_function_info_table`, which counts a script's `...` as required.
    pub fn to_info_table(&self, heap: &mut Heap) -> Result<Raw, Throw> {
        let [names, masks] = self.parameter_arrays(heap, None);
        let has_vargv = self.definition.is_some() && self.variadic.is_some();
        let fields = vec![
            ("functionName", heap.intern(&*self.name)),
            ("argNames", names),
            ("argTypeMask", masks),
            ("requiredArgs", Raw::index(self.required() + usize::from(has_vargv))),
            ("objectTypeMask", mask_value(self.receiver)),
            ("ellipsisArgTypeMask", self.variadic.map_or(Raw::int(0), mask_value)),
            ("returnTypeMask", mask_value(self.result)),
        ];
        self.table_with(heap, fields)
    }
}

/// The declaration, as in `pure string.find(what: string, [from: int]): int|null`.
impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let typed = |name: &str, mask| match mask {
            TypeMask::ANY => name.to_owned(),
            _ => format!("{name}: {mask}"),
        };
        let mut parameters: Vec<_> =
            self.parameters.iter().map(|(name, mask)| typed(name, *mask)).collect();
        let optional = parameters.split_off(self.required());
        parameters.extend((!optional.is_empty()).then(|| format!("[{}]", optional.join(", "))));
        parameters.extend(self.variadic.map(|mask| typed("...", mask)));

        f.write_str(if self.is_pure { "pure " } else { "" })?;
        f.write_str(if self.is_nodiscard { "nodiscard " } else { "" })?;
        match self.receiver.to_string() {
            _ if self.receiver == TypeMask::ANY => {}
            union if union.contains('|') => write!(f, "({union}).")?,
            single => write!(f, "{single}.")?,
        }
        write!(f, "{}({})", self.name, parameters.join(", "))?;
        if self.result == TypeMask::NULL { Ok(()) } else { write!(f, ": {}", self.result) }
    }
}
