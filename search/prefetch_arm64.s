//go:build !purego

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
