//go:build !linux

package cputime

import (
	"errors"
	"time"
)

var errNoAffinity = errors.New("engines can be pinned to cores only on Linux")

// Process knows the processor time of another process only on Linux.
func Process(int) (used time.Duration, known bool) { return 0, false }

// PinProcess works only on Linux.
func PinProcess(int, []int) error { return errNoAffinity }

func pinThread(int, []int) error { return errNoAffinity }

func allowedCores() ([]int, error) { return nil, errNoAffinity }
