//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The assembler lacks these instructions on four floats or eight weights. They take the numbers of registers.
#define FADD(m, n, d) WORD $(0x4e20d400 | m<<16 | n<<5 | d)
#define FMUL(m, n, d) WORD $(0x6e20dc00 | m<<16 | n<<5 | d)
#define FMAX(m, n, d) WORD $(0x4e20f400 | m<<16 | n<<5 | d)
#define FMIN(m, n, d) WORD $(0x4ea0f400 | m<<16 | n<<5 | d)
#define FCMGT(m, n, d) WORD $(0x6ea0e400 | m<<16 | n<<5 | d)
#define SMAX(m, n, d) WORD $(0x4e606400 | m<<16 | n<<5 | d)
#define SMIN(m, n, d) WORD $(0x4e606c00 | m<<16 | n<<5 | d)
#define SXTL(n, d) WORD $(0x0f10a400 | n<<5 | d)
#define SCVTF(n, d) WORD $(0x4e21d800 | n<<5 | d)
#define FCVTNS(n, d) WORD $(0x4e21a800 | n<<5 | d)
#define SQXTN(n, d) WORD $(0x0e614800 | n<<5 | d)
#define SQXTN2(n, d) WORD $(0x4e614800 | n<<5 | d)

#define FIRST [V0.S4, V1.S4, V2.S4, V3.S4]
#define SECOND [V4.S4, V5.S4, V6.S4, V7.S4]

// ADD_TO adds four registers to the floats at R6, and advances that.
#define ADD_TO(a, b, c, d) \
	VLD1   (R6), FIRST; \
	FADD(a, 0, 0); \
	FADD(b, 1, 1); \
	FADD(c, 2, 2); \
	FADD(d, 3, 3); \
	VST1.P FIRST, 64(R6)

// BACK works out the slopes of the next four sums, and adds to the head's gradient. V29 is the
// slope, V30 is zero and V31 is a fully active unit.
#define BACK(back) \
	FMOVD.P 8(R3), F0; \
	SXTL(0, 0); \
	SCVTF(0, 0); \
	FMAX(30, 0, 0); \
	FMIN(31, 0, 0); \
	FMUL(29, 0, 1); \
	FMUL(1, 0, 2); \
	FMOVQ   head_gradient(R4), F3; \
	FADD(2, 3, 3); \
	FMOVQ   F3, head_gradient(R4); \
	FMOVQ   head_linear(R4), F2; \
	FMUL(29, 2, 2); \
	FMOVQ.P 16(R4), F3; \
	FMUL(3, 1, 1); \
	FCMGT(0, 31, 0); \
	VAND    V0.B16, V1.B16, V1.B16; \
	FADD(2, 1, back)

#define BACK_4(a, b, c, d) BACK(a); BACK(b); BACK(c); BACK(d)

// ROW points R6 to the gradient of the input before a pointer, and moves that back.
#define ROW(inputs) MOVHU.W -2(inputs), R6; ADD R6<<7, R0, R6

// func backwardNEON(gradient *float32, inputs *uint16, count int, sums *int16, units int, h *head, slope float32)
TEXT ·backwardNEON(SB), NOSPLIT, $0-52
	MOVD  gradient+0(FP), R0
	MOVD  inputs+8(FP), R1
	MOVD  count+16(FP), R2
	MOVD  sums+24(FP), R3
	MOVD  units+32(FP), R7
	MOVD  h+40(FP), R4
	MOVWU slope+48(FP), R5
	VDUP  R5, V29.S4
	VMOVI $0, V30.B16
	MOVD  $0x43800000, R5 // 256.0
	VDUP  R5, V31.S4
	ADD   R7<<1, R3, R7
	BACK_4(8, 9, 10, 11)
	BACK_4(12, 13, 14, 15)
	MOVD  R7, R3
	BACK_4(16, 17, 18, 19)
	BACK_4(20, 21, 22, 23)
	ADD   R2<<1, R1, R1
	ADD   R2<<1, R1, R7

next:
	ROW(R1)
	ADD_TO(8, 9, 10, 11)
	ADD_TO(12, 13, 14, 15)
	ROW(R7)
	ADD_TO(16, 17, 18, 19)
	ADD_TO(20, 21, 22, 23)
	SUB  $1, R2
	CBNZ R2, next
	RET

// func addNEON(to, from *float32, count int)
TEXT ·addNEON(SB), NOSPLIT, $0-24
	MOVD to+0(FP), R6
	MOVD from+8(FP), R1
	MOVD count+16(FP), R2

next:
	VLD1.P 64(R1), SECOND
	ADD_TO(4, 5, 6, 7)
	SUB    $16, R2
	CBNZ   R2, next
	RET

#define SCALED(own, shared) FADD(shared, own, own); FMUL(29, own, own); FCVTNS(own, own)

#define PACK(low, high, to) SQXTN(low, to); SQXTN2(high, to); SMAX(30, to, to); SMIN(31, to, to)

// ROUND leaves the next sixteen weights in two registers.
#define ROUND(first, second) \
	VLD1.P 64(R2), FIRST; \
	VLD1.P 64(R3), SECOND; \
	SCALED(0, 4); \
	SCALED(1, 5); \
	SCALED(2, 6); \
	SCALED(3, 7); \
	PACK(0, 1, first); \
	PACK(2, 3, second)

// func roundNEON(rows *int16, units int, own, shared *float32, count int, scale float32)
TEXT ·roundNEON(SB), NOSPLIT, $0-44
	MOVD  rows+0(FP), R0
	MOVD  units+8(FP), R1
	MOVD  own+16(FP), R2
	MOVD  shared+24(FP), R3
	MOVD  count+32(FP), R4
	MOVWU scale+40(FP), R5
	VDUP  R5, V29.S4
	MOVD  $const_mostWeight, R5
	VDUP  R5, V31.H8
	NEG   R5, R5
	VDUP  R5, V30.H8

next:
	ROUND(16, 17)
	ROUND(18, 19)
	VST1 [V16.H8, V17.H8, V18.H8, V19.H8], (R0)
	ADD  R1<<1, R0, R0
	SUB  $32, R4
	CBNZ R4, next
	RET
