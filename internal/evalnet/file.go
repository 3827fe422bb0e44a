package evalnet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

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
	Game   string `json:"game"`
	Tables int    `json:"tables"`
	Inputs int    `json:"inputs"`
	// MotifInputs is zero without Shape.Motifs.
	MotifInputs int `json:"motif_inputs,omitempty"`
	Shape
	Origin map[string]string `json:"origin,omitempty"`
}

// parts lists the weights in the order of the file.
func (w *Weights) parts() [][]int16 {
	if n := w.Network; n != nil {
		return [][]int16{w.Tables, n.Rows, n.MotifRows, n.Output, n.Bias}
	}
	return [][]int16{w.Tables, {0}}
}

// MarshalBinary returns the file.
func (w *Weights) MarshalBinary() ([]byte, error) {
	h := header{Game: w.Game, Tables: len(w.Tables), Origin: w.Origin}
	if w.Network != nil {
		h.Inputs, h.MotifInputs, h.Shape = w.Network.Inputs(), w.Network.MotifInputs(), w.Network.Shape
	}
	body, err := binary.Append(nil, binary.LittleEndian, slices.Concat(w.parts()...))
	if err != nil {
		return nil, err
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
	// Version 1 leaves these out.
	h := header{Shape: Shape{KingBuckets: 1, OutputBuckets: 1, Held: 6}}
	body, err := container.Evaluation.Unpack(data, &h)
	if err != nil {
		return nil, err
	}
	w, count := &Weights{Game: h.Game, Origin: h.Origin}, h.Tables+1
	if h.Units != 0 {
		count = h.Tables + (h.Inputs+2*h.OutputBuckets)*h.Units + h.MotifInputs*MotifUnits + h.OutputBuckets
	}
	switch {
	case h.Units != 0 && (h.Check() != nil || h.Inputs < FirstInput || h.Motifs != (h.MotifInputs > 0)):
		return nil, errors.New("its network has a shape that this Sentei cannot run")
	case min(h.Tables, h.Inputs, h.MotifInputs) < 0 || max(h.Tables, h.Inputs, h.MotifInputs) > len(body) ||
		2*count != len(body):
		return nil, errors.New("its header does not fit its weights")
	case h.Units != 0:
		w.Network = NewNetwork(h.Shape, h.Inputs, h.MotifInputs)
	}
	w.Tables = make([]int16, h.Tables)
	for _, part := range w.parts() {
		for i := range part {
			part[i], body = int16(binary.LittleEndian.Uint16(body)), body[2:]
		}
	}
	if w.Network != nil && !w.Network.sound() {
		return nil, errors.New("its network has weights out of range")
	}
	return w, nil
}

// fingerprint is the checksum of a file's weights, which costs nothing to read at start-up.
func fingerprint(data []byte) string { return fmt.Sprintf("%x", data[max(0, len(data)-4):]) }
