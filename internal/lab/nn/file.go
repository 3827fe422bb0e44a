package nn

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/sentei/sentei/internal/file/container"
)

// Precision says how a file holds numbers.
type Precision bool

// The precisions.
const (
	// Exact keeps every bit.
	Exact Precision = false
	// Compact halves the size. It rounds each row to 16 bits of its largest
	// number, and keeps matrices of one row exact.
	Compact Precision = true
)

// header is followed by the matrices in its order. A row of a compact matrix is a
// float32 scale, then an int16 for each column.
type header struct {
	Kind     string          `json:"kind"`
	Meta     json.RawMessage `json:"meta"`
	Matrices []shape         `json:"matrices"`
}

type shape struct {
	Name    string `json:"name"`
	Rows    int32  `json:"rows"`
	Cols    int32  `json:"cols"`
	Compact bool   `json:"compact,omitempty"`
}

// File holds the matrices of a weights file, by name.
type File map[string]*Matrix

// Marshal returns a weights file. Kind names the sort of model, and meta is
// whatever else it needs, stored as JSON.
func Marshal(kind string, meta any, params []*Param, precision Precision) ([]byte, error) {
	h := header{Kind: kind}
	var body []byte
	for _, p := range params {
		if !finite(p.Value.Data) {
			return nil, fmt.Errorf("the training diverged (%s is not finite): try a lower learning rate", p.Name)
		}
		s := shape{p.Name, int32(p.Value.Rows), int32(p.Value.Cols), precision == Compact && p.Value.Rows > 1}
		h.Matrices = append(h.Matrices, s)
		for i := range p.Value.Rows {
			body = appendRow(body, p.Value.Row(i), s.Compact)
		}
	}
	var err error
	if h.Meta, err = json.Marshal(meta); err != nil {
		return nil, err
	}
	return container.Weights.Pack(h, body)
}

func appendRow(data []byte, row []float32, compact bool) []byte {
	if !compact {
		for _, value := range row {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
		}
		return data
	}
	unit := float32(1e-30)
	for _, value := range row {
		unit = max(unit, max(value, -value)/math.MaxInt16)
	}
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(unit))
	for _, value := range row {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(float64(value/unit)))))
	}
	return data
}

// Describe reads a file's kind and meta, without reading or checking its matrices.
func Describe(data []byte, meta any) (kind string, err error) {
	var h header
	if err = container.Weights.ReadHeader(bytes.NewReader(data), &h); err == nil {
		err = json.Unmarshal(h.Meta, meta)
	}
	return h.Kind, err
}

var errDamaged = errors.New("the file is cut short, or its header does not fit its weights")

// Unmarshal reads a weights file of the given kind, and fills in meta.
func Unmarshal(data []byte, kind string, meta any) (File, error) {
	var h header
	body, err := container.Weights.Unpack(data, &h)
	if err != nil {
		return nil, err
	}
	if h.Kind != kind {
		return nil, fmt.Errorf("the file holds a model of the kind %q, not %q", h.Kind, kind)
	}
	if err := json.Unmarshal(h.Meta, meta); err != nil {
		return nil, fmt.Errorf("read the model's description: %w", err)
	}
	file := File{}
	for _, s := range h.Matrices {
		rowBytes := 4 * int64(s.Cols)
		if s.Compact {
			rowBytes = 4 + 2*int64(s.Cols)
		}
		if s.Rows < 1 || s.Cols < 1 || int64(s.Rows) > int64(len(body))/rowBytes {
			return nil, errDamaged
		}
		m := NewMatrix(int(s.Rows), int(s.Cols))
		for i := range m.Rows {
			readRow(m.Row(i), body, s.Compact)
			body = body[rowBytes:]
		}
		if !finite(m.Data) {
			return nil, fmt.Errorf("the matrix %q has numbers that are not finite", s.Name)
		}
		file[s.Name] = m
	}
	if len(body) > 0 {
		return nil, errDamaged
	}
	return file, nil
}

func readRow(row []float32, data []byte, compact bool) {
	if !compact {
		for j := range row {
			row[j] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*j:]))
		}
		return
	}
	unit := math.Float32frombits(binary.LittleEndian.Uint32(data))
	for j := range row {
		row[j] = unit * float32(int16(binary.LittleEndian.Uint16(data[4+2*j:])))
	}
}

func finite(x []float32) bool {
	for _, value := range x {
		if !(value >= -math.MaxFloat32 && value <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

// Load gives each parameter the values of the file's matrix of its name.
func (f File) Load(params []*Param) error {
	for _, p := range params {
		m := f[p.Name]
		if m == nil || m.Rows != p.Value.Rows || m.Cols != p.Value.Cols {
			return fmt.Errorf("the file has no matrix %q of %d×%d numbers", p.Name, p.Value.Rows, p.Value.Cols)
		}
		copy(p.Value.Data, m.Data)
	}
	return nil
}
