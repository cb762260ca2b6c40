package store

import (
	"context"
	"database/sql"
)

// Erased is what an erasure took from the server's own matches and tournaments.
type Erased struct {
	Matches     []uint32 // that were removed
	Tournaments []uint32 // that lost an entrant
}

// eraseUploads removes those of some uploads that no course has, with all that they have
// written in the server's matches. The matches of courses go by their foreign keys.
func (s *Store) eraseUploads(ctx context.Context, tx *sql.Tx, sums []string) (erased Erased, err error) {
	sums, err = queryAll(ctx, tx, scanValue[string],
		"DELETE FROM uploads WHERE sha256 IN (SELECT value FROM json_each(?)) AND "+inNoCourse+" RETURNING sha256",
		toJSON(sums))
	if err != nil {
		return erased, err
	}
	for _, sum := range sums {
		matches, err := queryAll(ctx, tx, scanValue[uint32],
			"DELETE FROM matches WHERE id IN (SELECT match_id FROM match_files WHERE sha256 = ?) RETURNING id", sum)
		if err != nil {
			return erased, err
		}
		erased.Matches = append(erased.Matches, matches...)

		tournaments, err := queryAll(ctx, tx, s.scanTournament,
			"SELECT "+tournamentColumns+" FROM tournaments WHERE instr(definition, CAST(? AS BLOB))", sum)
		if err != nil {
			return erased, err
		}
		for _, t := range tournaments {
			if err := eraseEntrants(ctx, tx, t, sum, &erased); err != nil {
				return erased, err
			}
		}
	}
	return erased, nil
}

// eraseEntrants removes the records of a tournament's entrants that have some files. If
// the tournament is not finished it withdraws them too. Results stay, for the standings.
func eraseEntrants(ctx context.Context, tx *sql.Tx, t Tournament, sum string, erased *Erased) error {
	const records = "DELETE FROM records WHERE match_id IN (SELECT id FROM matches WHERE " + ofEntrant + ")"
	for i, entrant := range t.Definition.GetEntrants() {
		if uploadOf(entrant.GetAgent()) != sum {
			continue
		}
		if _, err := tx.ExecContext(ctx, records, t.ID, i); err != nil {
			return err
		}
		if t.State() == Finished {
			continue
		}
		unplayed, err := withdraw(ctx, tx, t, i)
		if err != nil {
			return err
		}
		erased.Matches = append(erased.Matches, unplayed...)
		erased.Tournaments = append(erased.Tournaments, t.ID)
	}
	return nil
}
