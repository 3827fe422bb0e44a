//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// BACK works out the slopes of eight sums, and adds to the head's gradient. Y12 is the
// slope, Y13 is zero and Y14 is a fully active unit.
#define BACK(sums, offset, back) \
	VPMOVSXWD sums, Y8; \
	VCVTDQ2PS Y8, Y8; \
	VMAXPS    Y13, Y8, Y8; \
	VMINPS    Y14, Y8, Y8; \
	VMULPS    Y12, Y8, back; \
	VMULPS    back, Y8, Y9; \
	VADDPS    (head_gradient+offset)(DX), Y9, Y9; \
	VMOVUPS   Y9, (head_gradient+offset)(DX); \
	VCMPPS    $1, Y14, Y8, Y8; \
	VMULPS    (head_weights+offset)(DX), back, back; \
	VANDPS    Y8, back, back; \
	VMULPS    (head_linear+offset)(DX), Y12, Y9; \
	VADDPS    Y9, back, back

// ROW points AX to the gradient of the input at CX, which counts down.
#define ROW(inputs) MOVWQZX -2(inputs)(CX*2), AX; SHLQ $7, AX; ADDQ DI, AX

#define ADD(offset, back, spare) VADDPS offset(AX), back, spare; VMOVUPS spare, offset(AX)

// func backwardAVX2(gradient *float32, inputs *uint16, count int, sums *int16, units int, h *head, slope float32)
TEXT ·backwardAVX2(SB), NOSPLIT, $0-52
	MOVQ         gradient+0(FP), DI
	MOVQ         inputs+8(FP), R10
	MOVQ         count+16(FP), CX
	MOVQ         sums+24(FP), R8
	MOVQ         units+32(FP), BX
	MOVQ         h+40(FP), DX
	VBROADCASTSS slope+48(FP), Y12
	VXORPS       X13, X13, X13
	MOVL         $0x43800000, AX // 256.0
	VMOVD        AX, X14
	VBROADCASTSS X14, Y14

	// R9 and R11 serve the second view. Batches outgrow the cache, so a later sample's sums are fetched.
	LEAQ       (R10)(CX*2), R11
	ADDQ       BX, BX
	LEAQ       (R8)(BX*1), R9
	PREFETCHT0 (R8)(BX*8)
	PREFETCHT0 (R9)(BX*8)

	BACK(0(R8), 0, Y0)
	BACK(16(R8), 32, Y1)
	BACK(32(R8), 64, Y2)
	BACK(48(R8), 96, Y3)
	BACK(0(R9), 128, Y4)
	BACK(16(R9), 160, Y5)
	BACK(32(R9), 192, Y6)
	BACK(48(R9), 224, Y7)

next:
	ROW(R10)
	ADD(0, Y0, Y8)
	ADD(32, Y1, Y8)
	ADD(64, Y2, Y8)
	ADD(96, Y3, Y8)
	ROW(R11)
	ADD(0, Y4, Y8)
	ADD(32, Y5, Y8)
	ADD(64, Y6, Y8)
	ADD(96, Y7, Y8)
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET

// func addAVX2(to, from *float32, count int)
TEXT ·addAVX2(SB), NOSPLIT, $0-24
	MOVQ to+0(FP), AX
	MOVQ from+8(FP), SI
	MOVQ count+16(FP), CX

next:
	VMOVUPS 0(SI), Y0
	VMOVUPS 32(SI), Y1
	ADD(0, Y0, Y0)
	ADD(32, Y1, Y1)
	ADDQ    $64, AX
	ADDQ    $64, SI
	SUBQ    $16, CX
	JNZ     next
	VZEROUPPER
	RET

#define SCALED(offset, to) \
	VMOVUPS   offset(SI), to; \
	VADDPS    offset(DX), to, to; \
	VMULPS    Y2, to, to; \
	VCVTPS2DQ to, to

// ROUND writes sixteen weights. Packing interleaves the registers' halves, which is then undone.
#define ROUND(offset) \
	SCALED((2*offset), Y0); \
	SCALED((2*offset+32), Y1); \
	VPACKSSDW Y1, Y0, Y0; \
	VPERMQ    $0xd8, Y0, Y0; \
	VPMINSW   Y3, Y0, Y0; \
	VPMAXSW   Y4, Y0, Y0; \
	VMOVDQU   Y0, offset(DI)

// func roundAVX2(rows *int16, units int, own, shared *float32, count int, scale float32)
TEXT ·roundAVX2(SB), NOSPLIT, $0-44
	MOVQ         rows+0(FP), DI
	MOVQ         units+8(FP), BX
	MOVQ         own+16(FP), SI
	MOVQ         shared+24(FP), DX
	MOVQ         count+32(FP), CX
	VBROADCASTSS scale+40(FP), Y2
	MOVL         $const_mostWeight, AX
	VMOVD        AX, X3
	VPBROADCASTW X3, Y3
	VPXOR        Y4, Y4, Y4
	VPSUBW       Y3, Y4, Y4

next:
	ROUND(0)
	ROUND(32)
	LEAQ (DI)(BX*2), DI
	ADDQ $128, SI
	ADDQ $128, DX
	SUBQ $32, CX
	JNZ  next
	VZEROUPPER
	RET
