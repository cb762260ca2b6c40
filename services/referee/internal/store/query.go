package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// Page is a part of a list that runs from the newest id to the oldest.
type Page struct {
	Before uint32 // only ids below this; 0 for the first page
	Size   int
}

func (p Page) before() int64 {
	if p.Before == 0 {
		return math.MaxInt64
	}
	return int64(p.Before)
}

// querier is a database or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// queryEach calls visit for each row of a query, until it returns an error.
func queryEach(ctx context.Context, db querier, visit func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return errors.Join(rows.Err(), rows.Close())
}

func queryAll[T any](
	ctx context.Context,
	db querier,
	scan func(*sql.Rows) (T, error),
	query string,
	args ...any,
) ([]T, error) {
	var all []T
	err := queryEach(ctx, db, func(rows *sql.Rows) error {
		row, err := scan(rows)
		all = append(all, row)
		return err
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return all, nil
}

func queryOne[T any](
	ctx context.Context,
	db querier,
	scan func(*sql.Rows) (T, error),
	query string,
	args ...any,
) (T, error) {
	all, err := queryAll(ctx, db, scan, query, args...)
	if err == nil && len(all) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return *new(T), err
	}
	return all[0], nil
}

// changeOne runs a statement, and returns ErrNotFound if it changed no row.
func changeOne(ctx context.Context, db querier, query string, args ...any) error {
	result, err := db.ExecContext(ctx, query, args...)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return ErrNotFound
	}
	return err
}

func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// instant scans a column of Unix milliseconds. NULL is the zero time.
type instant struct{ into *time.Time }

func (i instant) Scan(value any) error {
	if milliseconds, ok := value.(int64); ok {
		*i.into = time.UnixMilli(milliseconds)
	}
	return nil
}

// fromJSON scans a column of JSON.
type fromJSON struct{ into any }

func (j fromJSON) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("expected JSON text, and found %T", value)
	}
	return json.Unmarshal([]byte(text), j.into)
}

// toJSON encodes the lists and sets that rows hold, none of which can fail to.
func toJSON[T []string | []int | []uint32 | map[int]bool | []tournament.Table](value T) string {
	text, _ := json.Marshal(value)
	return string(text)
}
