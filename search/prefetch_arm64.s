//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func prefetch(b *bucket, eval *uint64)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVD b+0(FP), R0
	MOVD eval+8(FP), R1
	PRFM (R0), PLDL1KEEP
	PRFM (R1), PLDL1KEEP
	RET

// func prefetchRow(row []int16)
TEXT ·prefetchRow(SB), NOSPLIT, $0-24
	MOVD row_base+0(FP), R0
	MOVD row_len+8(FP), R1
	ADD  R1<<1, R0, R1

next:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	CMP  R1, R0
	BLO  next
	RET

// func prefetchCorrections(tables *[correctionTables][correctionSlots]int16, places *correctionPlaces)
TEXT ·prefetchCorrections(SB), NOSPLIT, $0-16
	MOVD tables+0(FP), R0
	MOVD places+8(FP), R1
	MOVD $const_correctionTables, R2

next:
	MOVHU.P 2(R1), R3
	ADD     R3<<1, R0, R3
	PRFM    (R3), PLDL1KEEP
	ADD     $(2*const_correctionSlots), R0
	SUB     $1, R2
	CBNZ    R2, next
	RET
