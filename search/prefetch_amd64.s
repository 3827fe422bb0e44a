//go:build !purego

#include "textflag.h"

// func prefetch(b *bucket, eval *uint64)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ       b+0(FP), AX
	MOVQ       eval+8(FP), BX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	RET

// func prefetchRow(row []int16)
TEXT ·prefetchRow(SB), NOSPLIT, $0-24
	MOVQ row_base+0(FP), AX
	MOVQ row_len+8(FP), BX
	LEAQ (AX)(BX*2), BX

next:
	PREFETCHT0 (AX)
	PREFETCHT0 64(AX)
	ADDQ       $128, AX
	CMPQ       AX, BX
	JB         next
	RET
