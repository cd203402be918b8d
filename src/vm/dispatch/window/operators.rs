//! Arithmetic and comparison. Each branch is compiled for the types that it has tested.

use crate::bytecode::Reg;
use crate::heap::{Kind, Raw};
use crate::syntax::BinaryOp::{self};
use crate::vm::dispatch::shortcuts::{self};
use crate::vm::operators::{order_numbers, simple_binary};
use std::hint::cold_path;

use super::{Window, int};

impl Window<'_> {
    #[inline(always)]
    pub(super) fn both(&self, kind: Kind, left: Reg, right: Reg) -> bool {
        self.at(left).is(kind) && self.at(right).is(kind)
    }

    #[inline(always)]
    pub(super) fn arithmetic(
        &mut self,
        op: BinaryOp,
        to: Reg,
        left: Reg,
        right: Reg,
    ) -> Option<()> {
        if self.both(Kind::Int, left, right) || !self.both(Kind::Float, left, right) {
            return self.integral(op, to, left, right);
        }
        let float = |register| Raw::float(f64::from_bits(self.at(register).bits()));
        simple_binary(op, float(left), float(right)).map(|result| self.put(to, result))
    }

    #[inline(always)]
    pub(super) fn integral(&mut self, op: BinaryOp, to: Reg, left: Reg, right: Reg) -> Option<()> {
        if !self.both(Kind::Int, left, right) {
            cold_path();
            return shortcuts::binary(self.heap, self.registers, op, to, left, right);
        }
        let int = |register| Raw::int(self.at(register).bits() as i64);
        simple_binary(op, int(left), int(right)).map(|result| self.put(to, result))
    }

    #[inline(always)]
    pub(super) fn integral_literal(
        &mut self,
        op: BinaryOp,
        to: Reg,
        left: Reg,
        right: i32,
    ) -> Option<()> {
        let Some(left) = self.at(left).as_int() else {
            cold_path();
            return shortcuts::binary_literal(self.registers, op, to, left, right);
        };
        simple_binary(op, Raw::int(left), int(right)).map(|result| self.put(to, result))
    }

    #[inline(always)]
    pub(super) fn with_literal(
        &mut self,
        op: BinaryOp,
        to: Reg,
        left: Reg,
        right: i32,
    ) -> Option<()> {
        if let Some(left) = self.at(left).as_int() {
            return simple_binary(op, Raw::int(left), int(right))
                .map(|result| self.put(to, result));
        }
        cold_path();
        simple_binary(op, Raw::float(self.at(left).as_float()?), int(right))
            .map(|result| self.put(to, result))
    }

    #[inline(always)]
    pub(super) fn is_int(&self, left: Reg, right: i16) -> bool {
        let left = self.at(left);
        if let Some(left) = left.as_int() {
            return left == i64::from(right);
        }
        cold_path();
        left.equals(int(right))
    }

    #[inline(always)]
    pub(super) fn is_constant(&self, left: Reg, right: u16) -> Option<bool> {
        Some(self.at(left).is_identical(self.constant(right.into())?))
    }

    #[inline(always)]
    pub(super) fn branch(
        &mut self,
        left: Reg,
        holds: impl Fn(&i64, &i64) -> bool,
        right: Reg,
        target: u32,
    ) -> Option<()> {
        let (left_bits, right_bits) = (self.at(left).bits(), self.at(right).bits());
        if self.both(Kind::Int, left, right) {
            self.jump_if(holds(&(left_bits as i64), &(right_bits as i64)), target);
            return Some(());
        }
        let order = if self.both(Kind::Float, left, right) {
            let float = |bits| Raw::float(f64::from_bits(bits));
            order_numbers(float(left_bits), float(right_bits))?
        } else {
            cold_path();
            shortcuts::order(self.heap, self.registers, left, right)?
        };
        self.jump_if(holds(&order, &0), target);
        Some(())
    }

    #[inline(always)]
    pub(super) fn branch_literal(
        &mut self,
        left: Reg,
        holds: impl Fn(&i64, &i64) -> bool,
        right: i16,
        target: u32,
    ) -> Option<()> {
        if let Some(left) = self.at(left).as_int() {
            self.jump_if(holds(&left, &right.into()), target);
        } else {
            cold_path();
            let order = order_numbers(Raw::float(self.at(left).as_float()?), int(right))?;
            self.jump_if(holds(&order, &0), target);
        }
        Some(())
    }
}
