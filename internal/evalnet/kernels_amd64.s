//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Throughout, DI is to, SI is from, DX is the rows and BX is the bytes in a row.

// These do an operation on so many registers of a width, each with its offset.
#define Y_2(op) op(0, Y0); op(32, Y1)
#define Y_4(op) Y_2(op); op(64, Y2); op(96, Y3)
#define Y_8(op) Y_4(op); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)
#define Z_1(op) op(0, Z0)
#define Z_2(op) Z_1(op); op(64, Z1)
#define Z_4(op) Z_2(op); op(128, Z2); op(192, Z3)
#define Z_8(op) Z_4(op); op(256, Z4); op(320, Z5); op(384, Z6); op(448, Z7)

#define LOAD(offset, sums) VMOVUPS offset(SI), sums
#define STORE(offset, sums) VMOVUPS sums, offset(DI)
#define ADD(offset, sums) VPADDW offset(AX), sums, sums
#define SUBTRACT(offset, sums) VPSUBW offset(AX), sums, sums

// ROW points to the row of an input.
#define ROW(input, pointer) MOVWQZX input, pointer; IMULQ BX, pointer; ADDQ DX, pointer

#define EACH_ROW(list, count, each, op, next, done) \
	XORL  R13, R13; \
	TESTQ count, count; \
	JZ    done; \
next: \
	ROW((list)(R13*2), AX); \
	each(op); \
	INCQ  R13; \
	CMPQ  R13, count; \
	JB    next; \
done:

// STRIPS applies both lists to strips of so many bytes, while CX has that many left.
#define STRIPS(each, bytes, strip, on, onDone, off, offDone, done) \
strip: \
	CMPQ CX, $bytes; \
	JB   done; \
	each(LOAD); \
	EACH_ROW(R8, R9, each, ADD, on, onDone) \
	EACH_ROW(R10, R11, each, SUBTRACT, off, offDone) \
	each(STORE); \
	ADDQ $bytes, DI; \
	ADDQ $bytes, SI; \
	ADDQ $bytes, DX; \
	SUBQ $bytes, CX; \
	JMP  strip; \
done:

#define ARGUMENTS \
	MOVQ to+0(FP), DI; \
	MOVQ from+8(FP), SI; \
	MOVQ rows+16(FP), DX; \
	MOVQ units+24(FP), BX; \
	ADDQ BX, BX

#define LISTS \
	MOVQ on_base+32(FP), R8; \
	MOVQ on_len+40(FP), R9; \
	MOVQ off_base+56(FP), R10; \
	MOVQ off_len+64(FP), R11; \
	MOVQ BX, CX

#define MOTIF_ARGUMENTS \
	MOVQ to+0(FP), DI; \
	MOVQ from+8(FP), SI; \
	MOVQ rows+16(FP), DX; \
	MOVQ output+24(FP), R12; \
	MOVQ motifs_base+32(FP), R8; \
	MOVQ motifs_len+40(FP), R9; \
	MOVQ $(2*const_MotifUnits), BX

// func applyAVX2(to, from, rows *int16, units int, on, off []uint16)
TEXT ·applyAVX2(SB), NOSPLIT, $0-80
	ARGUMENTS
	LISTS
	STRIPS(Y_8, 256, a0, a1, a2, a3, a4, a5)
	STRIPS(Y_4, 128, b0, b1, b2, b3, b4, b5)
	STRIPS(Y_2, 64, c0, c1, c2, c3, c4, c5)
	VZEROUPPER
	RET

// func applyAVX512(to, from, rows *int16, units int, on, off []uint16)
TEXT ·applyAVX512(SB), NOSPLIT, $0-80
	ARGUMENTS
	LISTS
	STRIPS(Z_8, 512, a0, a1, a2, a3, a4, a5)
	STRIPS(Z_4, 256, b0, b1, b2, b3, b4, b5)
	STRIPS(Z_2, 128, c0, c1, c2, c3, c4, c5)
	STRIPS(Z_1, 64, d0, d1, d2, d3, d4, d5)
	VZEROUPPER
	RET

// UPDATE applies a change to one register of sums, stores them and clips them. The weight comes
// before the second factor of the square, which keeps the product within 16 bits.
#define UPDATE(offset, sums, product, zero, one) \
	VMOVUPS offset(SI)(AX*1), sums; \
	VPADDW  offset(R8)(AX*1), sums, sums; \
	VPADDW  offset(R9)(AX*1), sums, sums; \
	VPSUBW  offset(R10)(AX*1), sums, sums; \
	VPSUBW  offset(R11)(AX*1), sums, sums; \
	VMOVUPS sums, offset(DI)(AX*1); \
	VPMAXSW zero, sums, sums; \
	VPMINSW one, sums, sums; \
	VPMULLW offset(R12)(AX*1), sums, product

#define BLOCK_AVX2(total) \
	UPDATE(0, Y2, Y3, Y6, Y7); \
	UPDATE(32, Y4, Y5, Y6, Y7); \
	VPMADDWD Y2, Y3, Y3; \
	VPMADDWD Y4, Y5, Y5; \
	VPADDD   Y3, Y5, Y5; \
	VPADDD   Y5, total, total

#define BLOCK_AVX512(total) \
	UPDATE(0, Z2, Z3, Z6, Z7); \
	VPDPWSSD Z2, Z3, total

// VIEW steps one side's view by the inputs at an offset in the change, and weighs it by R12.
#define VIEW(offset, block, total, next) \
	ROW((offset+0)(CX), R8); \
	ROW((offset+2)(CX), R9); \
	ROW((offset+4)(CX), R10); \
	ROW((offset+6)(CX), R11); \
	XORL AX, AX; \
next: \
	block(total); \
	ADDQ $64, AX; \
	CMPQ AX, BX; \
	JB   next; \
	ADDQ BX, SI; \
	ADDQ BX, DI

// BOTH_VIEWS takes the change in CX, and the views' weights in R12 and R13.
#define BOTH_VIEWS(block, firstTotal, secondTotal, one) \
	VPXOR        X0, X0, X0; \
	VPXOR        X1, X1, X1; \
	VPXOR        X6, X6, X6; \
	MOVL         $const_One, AX; \
	VMOVD        AX, X7; \
	VPBROADCASTW X7, one; \
	VIEW(0, block, firstTotal, firstView); \
	MOVQ         R13, R12; \
	VIEW(8, block, secondTotal, secondView); \
	VPADDD       secondTotal, firstTotal, firstTotal

// TOTAL adds up Y0 in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X1; \
	VPADDD       X1, X0, X0; \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDD       X1, X0, X0; \
	VPSHUFD      $0xb1, X0, X1; \
	VPADDD       X1, X0, X0; \
	VMOVD        X0, AX; \
	VZEROUPPER

// func stepAVX2(to, from, rows *int16, units int, change *Change, first, second *int16) int32
TEXT ·stepAVX2(SB), NOSPLIT, $0-60
	ARGUMENTS
	MOVQ change+32(FP), CX
	MOVQ first+40(FP), R12
	MOVQ second+48(FP), R13
	BOTH_VIEWS(BLOCK_AVX2, Y0, Y1, Y7)
	TOTAL
	MOVL AX, ret+56(FP)
	RET

// func stepAVX512(to, from, rows *int16, units int, change *Change, first, second *int16) int32
TEXT ·stepAVX512(SB), NOSPLIT, $0-60
	ARGUMENTS
	MOVQ change+32(FP), CX
	MOVQ first+40(FP), R12
	MOVQ second+48(FP), R13
	BOTH_VIEWS(BLOCK_AVX512, Z0, Z1, Z7)
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDD        Y1, Y0, Y0
	TOTAL
	MOVL          AX, ret+56(FP)
	RET

// WEIGH adds a register of clipped, squared and weighted sums to a total, or subtracts it.
#define WEIGH(op, offset, sums, total, clipped, product, zero, one) \
	VPMAXSW  zero, sums, clipped; \
	VPMINSW  one, clipped, clipped; \
	VPMULLW  offset(R12), clipped, product; \
	VPMADDWD clipped, product, product; \
	op       product, total, total

#define Y_BEFORE(offset, sums) LOAD(offset, sums); WEIGH(VPSUBD, offset, sums, Y8, Y9, Y10, Y11, Y12)
#define Y_AFTER(offset, sums) STORE(offset, sums); WEIGH(VPADDD, offset, sums, Y8, Y9, Y10, Y11, Y12)
#define Z_BEFORE(offset, sums) LOAD(offset, sums); WEIGH(VPSUBD, offset, sums, Z8, Z9, Z10, Z11, Z12)
#define Z_AFTER(offset, sums) STORE(offset, sums); WEIGH(VPADDD, offset, sums, Z8, Z9, Z10, Z11, Z12)

// ADD_MOTIFS holds all of the sums in registers, and leaves its total in register 8.
#define ADD_MOTIFS(each, before, after, one) \
	MOTIF_ARGUMENTS; \
	VPXOR        X8, X8, X8; \
	VPXOR        X11, X11, X11; \
	MOVL         $const_One, AX; \
	VMOVD        AX, X12; \
	VPBROADCASTW X12, one; \
	each(before); \
	EACH_ROW(R8, R9, each, ADD, next, done) \
	each(after)

// func addMotifsAVX2(to, from *MotifSums, rows *int16, output *MotifSums, motifs []uint16) int32
TEXT ·addMotifsAVX2(SB), NOSPLIT, $0-60
	ADD_MOTIFS(Y_8, Y_BEFORE, Y_AFTER, Y12)
	VMOVDQA Y8, Y0
	TOTAL
	MOVL    AX, ret+56(FP)
	RET

// func addMotifsAVX512(to, from *MotifSums, rows *int16, output *MotifSums, motifs []uint16) int32
TEXT ·addMotifsAVX512(SB), NOSPLIT, $0-60
	ADD_MOTIFS(Z_4, Z_BEFORE, Z_AFTER, Z12)
	VEXTRACTI64X4 $1, Z8, Y0
	VPADDD        Y8, Y0, Y0
	TOTAL
	MOVL          AX, ret+56(FP)
	RET
