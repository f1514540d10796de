//! WGSL that gives different results on different drivers. `docs/architecture.md` says how.

use std::collections::BTreeSet;

use naga::valid::FunctionInfo;
use naga::{
    AddressSpace, BinaryOperator, Expression, Function, Handle, Literal, MathFunction, Module,
    Scalar, ScalarKind, TypeInner,
};

use crate::{compile, stages};

type Traps = BTreeSet<&'static str>;

fn traps_in(source: &str) -> Traps {
    let (module, info) = compile(source);
    let mut traps = traps_in_text(source);
    for (handle, function) in module.functions.iter() {
        traps.extend(traps_in_function(&module, function, &info[handle]));
    }
    for (index, entry) in module.entry_points.iter().enumerate() {
        let info = info.get_entry_point(index);
        traps.extend(traps_in_function(&module, &entry.function, info));
        let globals =
            module.global_variables.iter().filter(|(handle, _)| !info[*handle].is_empty());
        let buffers =
            globals.filter(|(_, global)| matches!(global.space, AddressSpace::Storage { .. }));
        traps.extend((buffers.count() > 8).then_some("too many buffers"));
        traps.extend(
            (entry.workgroup_size.iter().product::<u32>() > 128).then_some("large workgroup"),
        );
    }
    let shared =
        module.global_variables.iter().any(|(_, global)| global.space == AddressSpace::WorkGroup);
    traps.extend(shared.then_some("workgroup memory"));
    traps
}

fn traps_in_function(module: &Module, function: &Function, info: &FunctionInfo) -> Traps {
    let type_of = |handle: Handle<Expression>| info[handle].ty.inner_with(&module.types);
    let is_vector = |handle| match *type_of(handle) {
        TypeInner::Pointer { base, .. } => {
            matches!(module.types[base].inner, TypeInner::Vector { .. })
        }
        ref other => matches!(other, TypeInner::Vector { .. } | TypeInner::ValuePointer { .. }),
    };
    let trap = |(handle, expression): (Handle<Expression>, &Expression)| match *expression {
        _ if type_of(handle).scalar_kind() == Some(ScalarKind::Float) => Some("float"),
        Expression::Binary { op: BinaryOperator::Modulo, left, .. } => {
            (type_of(left).scalar_kind() == Some(ScalarKind::Sint)).then_some("signed %")
        }
        Expression::Binary {
            op: BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight,
            right,
            ..
        } => (!is_safe_count(function, right)).then_some("unmasked shift"),
        Expression::Binary { op: BinaryOperator::And | BinaryOperator::InclusiveOr, .. } => {
            (*type_of(handle) == TypeInner::Scalar(Scalar::BOOL)).then_some("bitwise bool")
        }
        Expression::Math { fun: MathFunction::Clamp, .. } => Some("clamp"),
        Expression::Math { fun: MathFunction::Dot, .. } => Some("dot"),
        Expression::Access { base, .. } if is_vector(base) => Some("vector indexed at run time"),
        _ => None,
    };
    function.expressions.iter().filter_map(trap).collect()
}

/// A constant, which the compiler has checked, or something masked with 31.
fn is_safe_count(function: &Function, count: Handle<Expression>) -> bool {
    match function.expressions[count] {
        Expression::Literal(_) | Expression::Constant(_) => true,
        Expression::Splat { value, .. } => is_safe_count(function, value),
        Expression::Binary { op: BinaryOperator::And, right, .. } => {
            matches!(function.expressions[right], Expression::Literal(Literal::U32(31)))
        }
        _ => false,
    }
}

/// What the IR no longer shows.
fn traps_in_text(source: &str) -> Traps {
    let mut traps = Traps::new();
    let code = source.lines().filter_map(|line| line.split("//").next());
    // Lines of attributes hold no values.
    for line in code.filter(|line| !line.starts_with('@')) {
        let locals = line.split(';').filter(|statement| statement.contains("var "));
        traps.extend(locals.filter(|local| !local.contains('=')).map(|_| "uninitialised var"));
        traps.extend(line.contains("Barrier(").then_some("barrier"));
        if !line.contains("array<") {
            let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let numbers =
                words.filter(|word| word.starts_with(|first: char| first.is_ascii_digit()));
            traps.extend(
                numbers.filter(|number| !number.ends_with(['i', 'u'])).map(|_| "bare constant"),
            );
        }
    }
    traps
}

#[test]
fn the_compute_shaders_have_no_trap() {
    assert_eq!(traps_in(&stages()), Traps::new());
    assert_eq!(traps_in(twinray_shaders::FILL), Traps::new());
}

#[test]
fn each_trap_is_found_when_it_is_there() {
    let bodies = [
        ("float", "return i32(f32(a));"),
        ("signed %", "return a % 3i;"),
        ("unmasked shift", "return a << u32(a);"),
        ("bitwise bool", "return i32((a > 0i) & (a < 9i));"),
        ("clamp", "return clamp(a, 0i, 1i);"),
        ("dot", "return dot(vec2i(a), vec2i(a));"),
        ("vector indexed at run time", "var v = vec2i(a); v[a] = a; return v.x;"),
        ("uninitialised var", "var b: i32; return b;"),
        ("barrier", "storageBarrier(); return a;"),
        ("bare constant", "return a + 1;"),
    ];
    let functions =
        bodies.map(|(trap, body)| (trap, format!("fn f(a: i32) -> i32 {{\n{body}\n}}")));
    let buffers: String =
        (0..9).map(|n| format!("@group(0) @binding({n}) var<storage> b{n}: u32;\n")).collect();
    let uses: String = (0..9).map(|n| format!("let u{n} = b{n};")).collect();
    let modules = [
        ("workgroup memory", "var<workgroup> w: u32;".to_owned()),
        ("large workgroup", "@compute @workgroup_size(256) fn f() {}".to_owned()),
        ("too many buffers", format!("{buffers}@compute @workgroup_size(1) fn f() {{ {uses} }}")),
    ];
    for (trap, source) in functions.into_iter().chain(modules) {
        assert_eq!(traps_in(&source), Traps::from([trap]), "{source}");
    }
}
