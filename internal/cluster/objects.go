package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
)

// transferTime bounds the storing of one object.
const transferTime = 10 * time.Minute

// errBadObject is a fault of the object itself, and not of the link.
var errBadObject = errors.New("it is malformed")

func objectStream(bucket string) string { return "OBJ_" + bucket }

func (l *link) put(ctx context.Context, bucket, name string, data []byte) error {
	store, err := l.js.ObjectStore(ctx, bucket)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, transferTime)
	defer cancel()
	// A transfer that has lost its connection would wait for the whole time.
	go func(reconnects uint64) {
		for sleep(ctx, retryDelay) && l.conn.Stats().Reconnects == reconnects {
		}
		cancel()
	}(l.conn.Stats().Reconnects)
	meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(l.inlineLimit())}}
	_, err = store.Put(ctx, meta, bytes.NewReader(l.cipher.Seal(nil, nil, data, []byte(objectTopic))))
	return err
}

// get asks for the chunks one by one. The client's own reader makes a consumer,
// which workers have no right to, and believes the size that it is told.
func (l *link) get(ctx context.Context, bucket, name string, largest int) ([]byte, error) {
	store, err := l.js.ObjectStore(ctx, bucket)
	if err != nil {
		return nil, err
	}
	info, err := store.GetInfo(ctx, name)
	if err != nil {
		return nil, err
	}
	if info.Size > uint64(largest)+uint64(l.cipher.Overhead()) {
		return nil, oversized(info.Size-uint64(l.cipher.Overhead()), largest)
	}
	stream, err := l.js.Stream(ctx, objectStream(bucket))
	if err != nil {
		return nil, err
	}
	var sealed []byte
	for next := uint64(1); uint64(len(sealed)) < info.Size; {
		chunk, err := stream.GetMsg(ctx, next, jetstream.WithGetMsgSubject("$O."+bucket+".C."+info.NUID))
		if err != nil {
			return nil, err
		}
		sealed, next = append(sealed, chunk.Data...), chunk.Sequence+1
	}
	data, err := l.cipher.Open(nil, nil, sealed, []byte(objectTopic))
	if err != nil {
		return nil, errBadObject
	}
	return data, nil
}

func oversized(size uint64, largest int) error {
	return fmt.Errorf("%w: it has %d bytes, and the most allowed is %d", errBadObject, size, largest)
}

// packTask returns the task's hash, and all that must be stored for it.
func packTask(task work.Task) (string, work.Blobs, error) {
	data, err := json.Marshal(storedTask{task, slices.Sorted(maps.Keys(task.Blobs))})
	blobs := work.Blobs{}
	maps.Copy(blobs, task.Blobs)
	return blobs.Add(data), blobs, err
}

// fetchTask downloads only the blobs that are not among those it is given.
func (l *link) fetchTask(ctx context.Context, hash string, known work.Blobs) (work.Task, error) {
	var stored storedTask
	data, err := l.fetch(ctx, hash)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil {
		return work.Task{}, err
	}
	stored.Blobs = work.Blobs{}
	for _, hash := range stored.Hashes {
		if stored.Blobs[hash] = known[hash]; known[hash] != nil {
			continue
		}
		if stored.Blobs[hash], err = l.fetch(ctx, hash); err != nil {
			return work.Task{}, err
		}
	}
	return stored.Task, nil
}

func (l *link) fetch(ctx context.Context, hash string) ([]byte, error) {
	data, err := l.get(ctx, l.inputs(), hash, math.MaxInt)
	if err == nil && journal.Hash(data) != hash {
		return nil, fmt.Errorf("the object %s: %w", hash, errBadObject)
	}
	return data, err
}

// pack moves data that is too large for a message to the object store, under a name.
func (l *link) pack(ctx context.Context, p envelope, name string) (envelope, error) {
	if len(p.Data) <= l.inlineLimit() {
		return p, nil
	}
	err := l.put(ctx, l.outputs(), name, p.Data)
	p.Object, p.Data = name, nil
	return p, err
}
