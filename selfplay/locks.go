package selfplay

import (
	"context"
	"io"
	"sync"
)

// await is turn.Wait that also returns when ctx ends.
func await(ctx context.Context, turn *sync.Cond) {
	defer context.AfterFunc(ctx, func() {
		turn.L.Lock()
		defer turn.L.Unlock()
		turn.Broadcast()
	})()
	turn.Wait()
}

// sharedWriter lets engines share a log.
type sharedWriter struct {
	mutex  sync.Mutex
	writer io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.writer.Write(data)
}
