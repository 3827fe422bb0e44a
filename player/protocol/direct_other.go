//go:build !linux

package protocol

import (
	"errors"
	"time"
)

// Only Linux waits without the runtime's poller.

func (*pipe) leavePoller() bool { return false }

func (*pipe) readBy(time.Time, []byte) (int, error) { return 0, errors.ErrUnsupported }

func (*pipe) writeAtOnce(data []byte) (rest []byte) { return data }
