//go:build !purego

#include "go_asm.h"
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

// func prefetchCorrections(tables *[correctionTables][correctionSlots]int16, places *correctionPlaces)
TEXT ·prefetchCorrections(SB), NOSPLIT, $0-16
	MOVQ tables+0(FP), AX
	MOVQ places+8(FP), BX
	XORL CX, CX

next:
	MOVWQZX    (BX)(CX*2), DX
	PREFETCHT0 (AX)(DX*2)
	ADDQ       $(2*const_correctionSlots), AX
	INCL       CX
	CMPL       CX, $const_correctionTables
	JB         next
	RET
