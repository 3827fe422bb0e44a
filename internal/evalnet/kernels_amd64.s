//go:build !purego

#include "textflag.h"

// A row of 64 weights fills four registers, or eight as floats.

// func sumAVX2(to, rows *Row, inputs *uint16, count int)
TEXT ·sumAVX2(SB), NOSPLIT, $0-32
	MOVQ to+0(FP), DI
	MOVQ rows+8(FP), DX
	MOVQ inputs+16(FP), SI
	MOVQ count+24(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

next:
	MOVWQZX (SI), AX
	SHLQ $7, AX
	VPADDW 0(DX)(AX*1), Y0, Y0
	VPADDW 32(DX)(AX*1), Y1, Y1
	VPADDW 64(DX)(AX*1), Y2, Y2
	VPADDW 96(DX)(AX*1), Y3, Y3
	ADDQ $2, SI
	DECQ CX
	JNZ next

	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VZEROUPPER
	RET

// APPLY adds or subtracts the row of the input at that offset in the change.
#define APPLY(op, offset) \
	MOVWQZX offset(CX), AX; \
	SHLQ $7, AX; \
	op 0(DX)(AX*1), Y0, Y0; \
	op 32(DX)(AX*1), Y1, Y1; \
	op 64(DX)(AX*1), Y2, Y2; \
	op 96(DX)(AX*1), Y3, Y3

// func stepAVX2(to, from *Sums, rows *Row, change *Change)
TEXT ·stepAVX2(SB), NOSPLIT, $0-32
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ rows+16(FP), DX
	MOVQ change+24(FP), CX

	VMOVDQU 0(SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	APPLY(VPADDW, 0)
	APPLY(VPADDW, 2)
	APPLY(VPSUBW, 4)
	APPLY(VPSUBW, 6)
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)

	VMOVDQU 128(SI), Y0
	VMOVDQU 160(SI), Y1
	VMOVDQU 192(SI), Y2
	VMOVDQU 224(SI), Y3
	APPLY(VPADDW, 8)
	APPLY(VPADDW, 10)
	APPLY(VPSUBW, 12)
	APPLY(VPSUBW, 14)
	VMOVDQU Y0, 128(DI)
	VMOVDQU Y1, 160(DI)
	VMOVDQU Y2, 192(DI)
	VMOVDQU Y3, 224(DI)
	VZEROUPPER
	RET

// WEIGH adds sixteen clipped, squared and weighted sums to Y0. The weight comes
// before the second factor, which keeps the product within 16 bits.
#define WEIGH(sums, weights) \
	VPMAXSW sums, Y4, Y1; \
	VPMINSW Y5, Y1, Y1; \
	VPMULLW weights, Y1, Y2; \
	VPMADDWD Y1, Y2, Y2; \
	VPADDD Y2, Y0, Y0

// func outputAVX2(mover, other *Row, weights *[2]Row) int32
TEXT ·outputAVX2(SB), NOSPLIT, $0-28
	MOVQ mover+0(FP), SI
	MOVQ other+8(FP), DI
	MOVQ weights+16(FP), DX
	VPXOR Y0, Y0, Y0
	VPXOR Y4, Y4, Y4
	MOVL $256, AX
	VMOVD AX, X5
	VPBROADCASTW X5, Y5

	WEIGH(0(SI), 0(DX))
	WEIGH(32(SI), 32(DX))
	WEIGH(64(SI), 64(DX))
	WEIGH(96(SI), 96(DX))
	WEIGH(0(DI), 128(DX))
	WEIGH(32(DI), 160(DX))
	WEIGH(64(DI), 192(DX))
	WEIGH(96(DI), 224(DX))

	VEXTRACTI128 $1, Y0, X1
	VPADDD X1, X0, X0
	VPSHUFD $0x4e, X0, X1
	VPADDD X1, X0, X0
	VPSHUFD $0xb1, X0, X1
	VPADDD X1, X0, X0
	VMOVD X0, AX
	MOVL AX, ret+24(FP)
	VZEROUPPER
	RET

// func gatherAVX2(to, rows *floatRow, inputs *uint16, count int)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-32
	MOVQ to+0(FP), DI
	MOVQ rows+8(FP), DX
	MOVQ inputs+16(FP), SI
	MOVQ count+24(FP), CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	VXORPS Y5, Y5, Y5
	VXORPS Y6, Y6, Y6
	VXORPS Y7, Y7, Y7

next:
	MOVWQZX (SI), AX
	SHLQ $8, AX
	VADDPS 0(DX)(AX*1), Y0, Y0
	VADDPS 32(DX)(AX*1), Y1, Y1
	VADDPS 64(DX)(AX*1), Y2, Y2
	VADDPS 96(DX)(AX*1), Y3, Y3
	VADDPS 128(DX)(AX*1), Y4, Y4
	VADDPS 160(DX)(AX*1), Y5, Y5
	VADDPS 192(DX)(AX*1), Y6, Y6
	VADDPS 224(DX)(AX*1), Y7, Y7
	ADDQ $2, SI
	DECQ CX
	JNZ next

	VMOVUPS Y0, 0(DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI)
	VMOVUPS Y5, 160(DI)
	VMOVUPS Y6, 192(DI)
	VMOVUPS Y7, 224(DI)
	VZEROUPPER
	RET

#define ADD_TO_ROW(value, offset) \
	VADDPS offset(DX)(AX*1), value, Y8; \
	VMOVUPS Y8, offset(DX)(AX*1)

// func scatterAVX2(from, rows *floatRow, inputs *uint16, count int)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-32
	MOVQ from+0(FP), DI
	MOVQ rows+8(FP), DX
	MOVQ inputs+16(FP), SI
	MOVQ count+24(FP), CX
	VMOVUPS 0(DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3
	VMOVUPS 128(DI), Y4
	VMOVUPS 160(DI), Y5
	VMOVUPS 192(DI), Y6
	VMOVUPS 224(DI), Y7

next:
	MOVWQZX (SI), AX
	SHLQ $8, AX
	ADD_TO_ROW(Y0, 0)
	ADD_TO_ROW(Y1, 32)
	ADD_TO_ROW(Y2, 64)
	ADD_TO_ROW(Y3, 96)
	ADD_TO_ROW(Y4, 128)
	ADD_TO_ROW(Y5, 160)
	ADD_TO_ROW(Y6, 192)
	ADD_TO_ROW(Y7, 224)
	ADDQ $2, SI
	DECQ CX
	JNZ next

	VZEROUPPER
	RET
