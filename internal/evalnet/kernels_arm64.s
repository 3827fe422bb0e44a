//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Throughout, R0 is to, R1 is from, R2 is the rows and R3 is the bytes in a row. A block of
// sums fills V0 to V3.

// The assembler lacks these instructions on 16-bit lanes. They take the numbers of registers.
#define SMAX(m, n, d) WORD $(0x4e606400 | m<<16 | n<<5 | d)
#define SMIN(m, n, d) WORD $(0x4e606c00 | m<<16 | n<<5 | d)
#define VMUL(m, n, d) WORD $(0x4e609c00 | m<<16 | n<<5 | d)
#define SMLAL(m, n, d) WORD $(0x0e608000 | m<<16 | n<<5 | d)
#define SMLAL2(m, n, d) WORD $(0x4e608000 | m<<16 | n<<5 | d)

#define SUMS [V0.H8, V1.H8, V2.H8, V3.H8]
#define WEIGHTS [V4.H8, V5.H8, V6.H8, V7.H8]

// COMBINE adds or subtracts the block at a pointer, and advances that.
#define COMBINE(op, pointer) \
	VLD1.P 64(pointer), WEIGHTS; \
	op     V4.H8, V0.H8, V0.H8; \
	op     V5.H8, V1.H8, V1.H8; \
	op     V6.H8, V2.H8, V2.H8; \
	op     V7.H8, V3.H8, V3.H8

// ROW points to the row of the next input at R4.
#define ROW(pointer) MOVHU.P 2(R4), pointer; MADD R3, R2, pointer, pointer

#define EACH_ROW(op, next, done) \
	CBZ  R5, done; \
next: \
	ROW(R6); \
	COMBINE(op, R6); \
	SUB  $1, R5; \
	CBNZ R5, next; \
done:

#define ARGUMENTS \
	MOVD to+0(FP), R0; \
	MOVD from+8(FP), R1; \
	MOVD rows+16(FP), R2; \
	MOVD units+24(FP), R3; \
	LSL  $1, R3

// func applyNEON(to, from, rows *int16, units int, on, off []uint16)
TEXT ·applyNEON(SB), NOSPLIT, $0-80
	ARGUMENTS
	MOVD R3, R7

block:
	VLD1.P 64(R1), SUMS
	MOVD   on_base+32(FP), R4
	MOVD   on_len+40(FP), R5
	EACH_ROW(VADD, adding, added)
	MOVD   off_base+56(FP), R4
	MOVD   off_len+64(FP), R5
	EACH_ROW(VSUB, subtracting, subtracted)
	VST1.P SUMS, 64(R0)
	ADD    $64, R2
	SUB    $64, R7
	CBNZ   R7, block
	RET

// START_WEIGHING sets the bounds to which WEIGH clips, and clears its four totals.
#define START_WEIGHING \
	MOVD  $const_One, R5; \
	VDUP  R5, V31.H8; \
	VMOVI $0, V30.B16; \
	VMOVI $0, V16.B16; \
	VMOVI $0, V17.B16; \
	VMOVI $0, V18.B16; \
	VMOVI $0, V19.B16

// WEIGH adds clipped, squared and weighted sums to two totals. The weight comes before the
// second factor of the square, which keeps the product within 16 bits.
#define WEIGH(sums, weights, low, high) \
	SMAX(30, sums, sums); \
	SMIN(31, sums, sums); \
	VMUL(sums, weights, weights); \
	SMLAL(sums, weights, low); \
	SMLAL2(sums, weights, high)

// VIEW steps one side's view by the next four inputs, and weighs it by R9.
#define VIEW(next) \
	ROW(R5); \
	ROW(R6); \
	ROW(R7); \
	ROW(R8); \
	MOVD   R3, R10; \
next: \
	VLD1.P 64(R1), SUMS; \
	COMBINE(VADD, R5); \
	COMBINE(VADD, R6); \
	COMBINE(VSUB, R7); \
	COMBINE(VSUB, R8); \
	VST1.P SUMS, 64(R0); \
	VLD1.P 64(R9), WEIGHTS; \
	WEIGH(0, 4, 16, 17); \
	WEIGH(1, 5, 18, 19); \
	WEIGH(2, 6, 16, 17); \
	WEIGH(3, 7, 18, 19); \
	SUB    $64, R10; \
	CBNZ   R10, next

// func stepNEON(to, from, rows *int16, units int, change *Change, first, second *int16) int32
TEXT ·stepNEON(SB), NOSPLIT, $0-60
	ARGUMENTS
	MOVD change+32(FP), R4
	START_WEIGHING

	MOVD first+40(FP), R9
	VIEW(firstView)
	MOVD second+48(FP), R9
	VIEW(secondView)

	VADD  V17.S4, V16.S4, V16.S4
	VADD  V19.S4, V18.S4, V18.S4
	VADD  V18.S4, V16.S4, V16.S4
	VADDV V16.S4, V16
	VMOV  V16.S[0], R5
	MOVW  R5, ret+56(FP)
	RET

// WEIGH_BLOCK weighs the sums by the block at R9, into two totals. It leaves them clipped.
#define WEIGH_BLOCK(low, high) \
	VLD1 (R9), WEIGHTS; \
	WEIGH(0, 4, low, high); \
	WEIGH(1, 5, low, high); \
	WEIGH(2, 6, low, high); \
	WEIGH(3, 7, low, high)

// func addMotifsNEON(to, from *MotifSums, rows *int16, output *MotifSums, motifs []uint16) int32
TEXT ·addMotifsNEON(SB), NOSPLIT, $0-60
	MOVD  to+0(FP), R0
	MOVD  from+8(FP), R1
	MOVD  rows+16(FP), R2
	MOVD  output+24(FP), R9
	MOVD  $(2*const_MotifUnits), R3
	MOVD  R3, R7
	START_WEIGHING

block:
	VLD1   (R1), SUMS
	WEIGH_BLOCK(18, 19)
	VLD1.P 64(R1), SUMS
	MOVD   motifs_base+32(FP), R4
	MOVD   motifs_len+40(FP), R5
	EACH_ROW(VADD, adding, added)
	VST1.P SUMS, 64(R0)
	WEIGH_BLOCK(16, 17)
	ADD    $64, R2
	ADD    $64, R9
	SUB    $64, R7
	CBNZ   R7, block

	VADD  V17.S4, V16.S4, V16.S4
	VADD  V19.S4, V18.S4, V18.S4
	VSUB  V18.S4, V16.S4, V16.S4
	VADDV V16.S4, V16
	VMOV  V16.S[0], R5
	MOVW  R5, ret+56(FP)
	RET
