-- The highest number that a run has had, so that a deleted run's is not given out again.
CREATE TABLE last_run (number INTEGER NOT NULL);
INSERT INTO last_run SELECT coalesce(max(number), 0) FROM runs;
CREATE TRIGGER note_last_run AFTER INSERT ON runs
BEGIN
    UPDATE last_run SET number = max(number, new.number);
END;
