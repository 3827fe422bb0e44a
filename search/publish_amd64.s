//go:build !purego

#include "textflag.h"

// func publish(s *slot, head, body uint64)
TEXT ·publish(SB), NOSPLIT, $0-24
	MOVQ s+0(FP), AX
	MOVQ head+8(FP), BX
	MOVQ body+16(FP), CX
	MOVQ BX, (AX)
	MOVQ CX, 8(AX)
	RET
