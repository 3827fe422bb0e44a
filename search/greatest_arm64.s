//go:build !purego

#include "textflag.h"

// The assembler lacks these instructions on four keys. They take the numbers of registers.
#define SMAX(m, n, d) WORD $(0x4ea06400 | m<<16 | n<<5 | d)
#define SMAXV(n, d) WORD $(0x4eb0a800 | n<<5 | d)

// func greatestNEON(keys *int32, count int) int32
TEXT ·greatestNEON(SB), NOSPLIT, $0-20
	MOVD keys+0(FP), R0
	MOVD count+8(FP), R1

	// The last eight keys come first. The loop may read some of them again.
	ADD  R1<<2, R0, R1
	SUB  $32, R1
	VLD1 (R1), [V0.S4, V1.S4]

next:
	VLD1.P 32(R0), [V2.S4, V3.S4]
	SMAX(2, 0, 0)
	SMAX(3, 1, 1)
	CMP    R1, R0
	BLO    next

	SMAX(1, 0, 0)
	SMAXV(0, 0)
	VMOV V0.S[0], R0
	MOVW R0, ret+16(FP)
	RET
