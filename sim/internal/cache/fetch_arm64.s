#include "textflag.h"

// func fetch(start unsafe.Pointer, bytes uintptr)
TEXT ·fetch(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R0
	MOVD bytes+8(FP), R1
	ADD  R0, R1   // the end
	AND  $-64, R0 // the start of the first cache line

line:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	CMP  R1, R0
	BLO  line
	RET
