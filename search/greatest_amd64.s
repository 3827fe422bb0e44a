//go:build !purego

#include "textflag.h"

// func greatestAVX2(keys *int32, count int) int32
TEXT ·greatestAVX2(SB), NOSPLIT, $0-20
	MOVQ keys+0(FP), SI
	MOVQ count+8(FP), CX

	// The last eight keys come first. The loop may read some of them again.
	LEAQ    -32(SI)(CX*4), DI
	VMOVDQU (DI), Y0

next:
	VPMAXSD (SI), Y0, Y0
	ADDQ    $32, SI
	CMPQ    SI, DI
	JB      next

	VEXTRACTI128 $1, Y0, X1
	VPMAXSD      X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPMAXSD      X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPMAXSD      X1, X0, X0
	VMOVD        X0, AX
	VZEROUPPER
	MOVL         AX, ret+16(FP)
	RET
