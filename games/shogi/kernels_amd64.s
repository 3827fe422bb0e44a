//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SET(index) (bitboard__size*index)

// The constants of line.blockers.
DATA carry<>+0(SB)/8, $(const_topRank*0xff)
GLOBL carry<>(SB), RODATA|NOPTR, $8
DATA tops<>+0(SB)/8, $(const_topRank<<8)
GLOBL tops<>(SB), RODATA|NOPTR, $8
DATA gather<>+0(SB)/8, $0x0002020202020202
GLOBL gather<>(SB), RODATA|NOPTR, $8

// TAKE removes the lowest square from the set in R8 and R9, and points R10 to its crossing and
// R11 to its file's row of spanReached. The set is not empty.
#define TAKE \
	TZCNTQ  R9, R11 \
	ADDQ    $const_lowSquares, R11 \
	BLSRQ   R9, DX \
	TZCNTQ  R8, R10 \
	CMOVQCS R11, R10 \
	CMOVQCS DX, R9 \
	BLSRQ   R8, R8 \
	IMUL3Q  $crossing__size, R10, R10 \
	LEAQ    ·crossings(SB), DX \
	ADDQ    DX, R10 \
	MOVBLZX crossing_file(R10), R11 \
	SHLL    $7, R11 \
	LEAQ    ·spanReached(SB), DX \
	ADDQ    DX, R11

// ALONG sets two registers to the slides along a rank or a diagonal.
#define ALONG(which, lo, hi) \
	MOVQ    inner-8(SP), hi \
	ANDQ    (which+line_inner)(R10), hi \
	ADDQ    carry<>(SB), hi \
	ANDQ    tops<>(SB), hi \
	IMULQ   gather<>(SB), hi \
	SHRQ    $57, hi \
	MOVBLZX (R11)(hi*1), hi \
	ADDL    hi, hi \
	MOVQ    0(R15)(hi*8), lo \
	MOVQ    8(R15)(hi*8), hi \
	ANDQ    (which+line_squares+bitboard_lo)(R10), lo \
	ANDQ    (which+line_squares+bitboard_hi)(R10), hi

// RATE adds to R13 the tally of the slides in AX and BX, by that row of the mobility weights.
#define RATE(row) \
	ANDNQ   AX, SI, CX \
	ANDNQ   BX, DI, DX \
	POPCNTQ CX, CX \
	POPCNTQ DX, DX \
	ADDL    DX, CX \
	MOVQ    scoreTables_weights(R12), DX \
	MOVWLSX (weights_mobility+2*const_mobilityCounts*row)(DX)(CX*2), CX \
	ADDL    CX, R13 \
	ANDQ    outerLo-16(SP), AX \
	ANDQ    outerHi-24(SP), BX \
	ORQ     BX, AX \
	POPCNTQ AX, CX \
	ANDQ    ring-32(SP), AX \
	POPCNTQ AX, AX \
	IMULL   scoreTables_hits(R12), AX \
	IMULL   (scoreTables_hits+4)(R12), CX \
	ADDL    AX, R13 \
	ADDL    CX, R13

// PIECES sets R8 and R9 to our part of a set.
#define PIECES(index) \
	MOVQ sets+8(FP), AX \
	MOVQ (SET(index)+bitboard_lo)(AX), R8 \
	MOVQ (SET(index)+bitboard_hi)(AX), R9 \
	ANDQ SI, R8 \
	ANDQ DI, R9

// func slidesBMI(t *scoreTables, sets *[16]bitboard, ours *bitboard, target uint) tally
TEXT ·slidesBMI(SB), NOSPLIT, $48-36
	MOVQ t+0(FP), R12
	MOVQ ours+16(FP), AX
	MOVQ bitboard_lo(AX), SI
	MOVQ bitboard_hi(AX), DI
	XORL R13, R13

	// The words of a set near the king cannot overlap, so its ring fits in one.
	MOVQ target+24(FP), AX
	SHLL $4, AX
	LEAQ ·vicinityTable(SB), DX
	MOVQ bitboard_lo(DX)(AX*1), BX
	MOVQ bitboard_hi(DX)(AX*1), CX
	MOVQ BX, outerLo-16(SP)
	MOVQ CX, outerHi-24(SP)
	LEAQ ·reachTable+SET(const_king*const_squareSlots)(SB), DX
	MOVQ bitboard_lo(DX)(AX*1), BX
	ORQ  bitboard_hi(DX)(AX*1), BX
	MOVQ BX, ring-32(SP)

	MOVQ sets+8(FP), AX
	MOVQ (SET(const_senteSet)+bitboard_lo)(AX), BX
	MOVQ (SET(const_senteSet)+bitboard_hi)(AX), CX
	ORQ  (SET(const_goteSet)+bitboard_lo)(AX), BX
	ORQ  (SET(const_goteSet)+bitboard_hi)(AX), CX
	MOVQ BX, occupiedLo-40(SP)
	MOVQ CX, occupiedHi-48(SP)
	ANDQ $~const_fullFile, BX
	ANDL $const_fullFile, CX
	ORQ  CX, BX
	MOVQ BX, inner-8(SP)
	LEAQ ·spans(SB), R15

	PIECES(const_diagonalSet)
	JMP anyBishop

bishop:
	TAKE
	ALONG(crossing_rising, AX, BX)
	ALONG(crossing_falling, CX, DX)
	ORQ CX, AX
	ORQ DX, BX
	RATE(0)

anyBishop:
	MOVQ R8, AX
	ORQ  R9, AX
	JNZ  bishop

	PIECES(const_straightSet)
	JMP anyRook

rook:
	TAKE

	// This is fileAttacks.
	MOVQ    (crossing_column+bitboard_lo)(R10), AX
	MOVQ    (crossing_column+bitboard_hi)(R10), BX
	ANDQ    occupiedLo-40(SP), AX
	ANDQ    occupiedHi-48(SP), BX
	ORQ     BX, AX
	MOVBLZX crossing_columnShift(R10), CX
	SHRQ    CX, AX
	ANDL    $127, AX
	MOVBLZX crossing_rank(R10), CX
	SHLL    $7, CX
	ADDL    CX, AX
	LEAQ    ·ranksReached(SB), DX
	MOVWLZX (DX)(AX*2), AX
	MOVQ    $const_topRank, BX
	IMULQ   BX, AX
	MOVQ    AX, BX
	ANDQ    (crossing_column+bitboard_lo)(R10), AX
	ANDQ    (crossing_column+bitboard_hi)(R10), BX

	ALONG(crossing_row, CX, DX)
	ORQ CX, AX
	ORQ DX, BX
	RATE(1)

anyRook:
	MOVQ R8, AX
	ORQ  R9, AX
	JNZ  rook

	MOVL R13, ret+32(FP)
	RET

// func findPerilsScalar(s *sketcher, reaches *bitboard, moves *games.Move, sketches *games.Sketch, count int,
//	aiming *batchList) uint
TEXT ·findPerilsScalar(SB), NOSPLIT, $0-56
	MOVQ s+0(FP), SI
	MOVQ reaches+8(FP), R8
	MOVQ moves+16(FP), R9
	MOVQ sketches+24(FP), R10
	MOVQ count+32(FP), R13
	MOVQ aiming+40(FP), DI
	LEAQ ·perils(SB), R11
	XORL CX, CX

next:
	// The move's piece and destination index its reach, and the piece alone its aims.
	MOVL (R9)(CX*4), AX
	MOVL AX, BX
	ANDL $(const_kindField|127), BX
	MOVL BX, R12
	SHRL $7, R12
	LEAL (BX)(BX*1), R15
	ADDL R12, R12
	MOVQ bitboard_lo(R8)(R15*8), DX
	MOVQ bitboard_hi(R8)(R15*8), R15
	ANDQ (sketcher_aims+bitboard_lo)(SI)(R12*8), DX
	ANDQ (sketcher_aims+bitboard_hi)(SI)(R12*8), R15
	ORQ  R15, DX

	// The list keeps the move's index only if they meet.
	MOVB CX, (DI)
	NEGQ DX
	ADCQ $0, DI

	// R12 points to the perils of the piece, or of its drop. Each half of those has 256 bytes.
	MOVL    AX, DX
	SHRL    $24, DX
	ANDL    $32, DX
	ORL     DX, R12
	SHLL    $8, R12
	ADDQ    R11, R12
	ANDL    $127, BX
	SHRL    $12, AX
	ANDL    $127, AX
	MOVBLZX sketcher_ground(SI)(BX*1), BX
	MOVBLZX sketcher_ground(SI)(AX*1), AX
	MOVBLZX (R12)(BX*1), BX
	ORB     256(R12)(AX*1), BX
	MOVB    BX, (R10)(CX*1)
	INCQ    CX
	CMPQ    CX, R13
	JB      next

	SUBQ aiming+40(FP), DI
	MOVQ DI, ret+48(FP)
	RET
