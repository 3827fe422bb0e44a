package evalnet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/sentei/sentei/internal/file/container"
)

// Weights is the content of an evaluation file.
type Weights struct {
	Game string
	// Origin says how the weights were made, for people to read.
	Origin map[string]string
	Tables []int16
	// Network is nil if the tables stand alone.
	Network *Network
}

type header struct {
	Game   string            `json:"game"`
	Tables int               `json:"tables"`
	Inputs int               `json:"inputs"`
	Hidden int               `json:"hidden"`
	Origin map[string]string `json:"origin,omitempty"`
}

// parts lists the weights in the order of the file.
func (w *Weights) parts() [][]int16 {
	parts := [][]int16{w.Tables}
	if n := w.Network; n != nil {
		for i := range n.Rows {
			parts = append(parts, n.Rows[i][:])
		}
		parts = append(parts, n.Output[0][:], n.Output[1][:])
	}
	return parts
}

// MarshalBinary returns the file.
func (w *Weights) MarshalBinary() ([]byte, error) {
	h, bias := header{Game: w.Game, Tables: len(w.Tables), Origin: w.Origin}, int16(0)
	if w.Network != nil {
		h.Inputs, h.Hidden, bias = len(w.Network.Rows), Hidden, w.Network.Bias
	}
	var body []byte
	for _, part := range append(w.parts(), []int16{bias}) {
		for _, weight := range part {
			body = binary.LittleEndian.AppendUint16(body, uint16(weight))
		}
	}
	return container.Evaluation.Pack(h, body)
}

// ReadFile returns a file's content, unless it is far too large for an evaluation.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, container.MaxFrame+1))
	if len(data) > container.MaxFrame {
		return nil, fmt.Errorf("%s has more than %d MB, so it is no evaluation", path, container.MaxFrame>>20)
	}
	return data, err
}

// Read reads the content of a file.
func Read(data []byte) (*Weights, error) {
	var h header
	body, err := container.Evaluation.Unpack(data, &h)
	if err != nil {
		return nil, err
	}
	w, count := &Weights{Game: h.Game, Origin: h.Origin}, h.Tables+1
	if h.Hidden != 0 {
		count += (h.Inputs + 2) * Hidden
	}
	switch {
	case h.Hidden != 0 && h.Hidden != Hidden:
		return nil, fmt.Errorf("its network has %d hidden units, and this Sentei runs %d", h.Hidden, Hidden)
	case min(h.Tables, h.Inputs) < 0 || max(h.Tables, h.Inputs) > len(body) || 2*count != len(body):
		return nil, errors.New("its header does not fit its weights")
	case h.Hidden != 0:
		w.Network = &Network{Rows: make([]Row, h.Inputs), Bias: int16(binary.LittleEndian.Uint16(body[len(body)-2:]))}
	}
	w.Tables = make([]int16, h.Tables)
	for _, part := range w.parts() {
		for i := range part {
			part[i], body = int16(binary.LittleEndian.Uint16(body)), body[2:]
		}
	}
	if w.Network != nil && !w.Network.Sound() {
		return nil, errors.New("its network has weights out of range")
	}
	return w, nil
}

// fingerprint is the checksum of a file's weights, which costs nothing to read at start-up.
func fingerprint(data []byte) string { return fmt.Sprintf("%x", data[max(0, len(data)-4):]) }
