//go:build !purego

#include "textflag.h"

// The assembler lacks these instructions on four floats. They take the numbers of registers.
#define FADD(m, n, d) WORD $(0x4e20d400 | m<<16 | n<<5 | d)
#define FMUL(m, n, d) WORD $(0x6e20dc00 | m<<16 | n<<5 | d)
#define FDIV(m, n, d) WORD $(0x6e20fc00 | m<<16 | n<<5 | d)
#define FSQRT(n, d) WORD $(0x6ea1f800 | n<<5 | d)

// func applyNEON(s *Step, value, grad, mean, square *float32, n int)
TEXT ·applyNEON(SB), NOSPLIT, $0-48
	MOVD    s+0(FP), R0
	MOVD    value+8(FP), R1
	MOVD    grad+16(FP), R2
	MOVD    mean+24(FP), R3
	MOVD    square+32(FP), R4
	MOVD    n+40(FP), R5
	VLD4R.P 16(R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD4R   (R0), [V4.S4, V5.S4, V6.S4, V7.S4]

next:
	FMOVQ.P 16(R2), F8
	FMUL(8, 8, 9)
	FMOVQ   (R3), F12
	VMOV    V7.B16, V10.B16
	VFMLA   V8.S4, V1.S4, V10.S4
	VFMLA   V12.S4, V0.S4, V10.S4
	FMOVQ.P F10, 16(R3)
	FMOVQ   (R4), F12
	VMOV    V7.B16, V11.B16
	VFMLA   V9.S4, V3.S4, V11.S4
	VFMLA   V12.S4, V2.S4, V11.S4
	FMOVQ.P F11, 16(R4)
	FSQRT(11, 11)
	FADD(5, 11, 11)
	FDIV(11, 10, 10)
	FMOVQ   (R1), F12
	FMUL(6, 12, 12)
	VFMLS   V10.S4, V4.S4, V12.S4
	FMOVQ.P F12, 16(R1)
	SUB     $4, R5
	CBNZ    R5, next
	RET
