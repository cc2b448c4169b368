# shellcheck shell=bash
# Each job_ function is a job of scripts/other-platforms. It starts in an empty folder and must succeed.

patterns=1,2,3,4,5/6,7,8,9,10/11,12,13,14,15
korf="0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15 -> blank-first"
marbles="RR_/BB_/GGX -> GG_/BRB/_RX"

build_built_in() { slidebase build --json; }
build_patterns() { slidebase build 4x4 --goal blank-first --patterns $patterns --json; }
build_all() { build_built_in && build_patterns; }

# Starting from the native binary's databases keeps one job's failure out of the others.
copy_databases() { cp -r ../../db db; }

# exits_with CODE COMMAND...
exits_with() {
    local code=0
    "${@:2}" || code=$?
    ((code == $1))
}

job_build() { build_built_in; }

job_patterns() { build_patterns; }

job_distance() {
    copy_databases
    slidebase distance minus-cube home --goal mirror
    slidebase distance marbles "$marbles"
    slidebase distance 4x4 "$korf"
    # Built on first use; the second has no route.
    slidebase distance 3x3 867254301 813045276
}

job_solve() {
    copy_databases
    slidebase solve minus-cube home --goal mirror --all
    for algorithm in lookup bfs dfid astar idastar dfbnb; do
        slidebase solve marbles "$marbles" --algorithm $algorithm --threads 1 --json
    done
    # With more threads, any cheapest route may come first.
    slidebase solve 4x4 "$korf" --threads 1 --json
}

job_batch() {
    copy_databases
    slidebase scramble minus-cube --number 5000 --seed 1 >batch.txt
    slidebase distance minus-cube --file batch.txt
    slidebase solve minus-cube <batch.txt
    printf 'mirror\r\nnonsense\r\nhome\r\n' | exits_with 2 slidebase distance minus-cube
}

job_course() {
    copy_databases
    for algorithm in BFS DFID 'A*' 'IDA*' DFBnB; do
        printf '%s\r\n' "$algorithm" 'no time' 'no open' R,R,_ B,B,_ G,G,X 'Goal state:' G,G,_ B,R,B _,R,X >input.txt
        slidebase run
        cat output.txt
    done
}

job_scramble() {
    copy_databases
    for puzzle in minus-cube marbles 4x4; do
        slidebase scramble $puzzle --number 20 --seed 7
    done
    slidebase scramble minus-cube --number 20 --seed 7 --distance 15
}

job_verify() {
    copy_databases
    slidebase list --json
    slidebase verify --deep
}

job_repair() {
    copy_databases
    local table
    for table in db/minus-cube-*.sdb; do
        printf damage | dd of="$table" bs=1 seek=10000 conv=notrunc status=none
    done
    exits_with 1 slidebase verify minus-cube
    slidebase build minus-cube --json
    slidebase verify minus-cube
    diff -r ../../db db
}

job_compact() {
    copy_databases
    slidebase build minus-cube --compact --json
    exits_with 1 diff -rq ../../db db
    slidebase solve minus-cube mirror
    slidebase verify minus-cube --deep
}

job_clean() {
    copy_databases
    echo "not a database" >db/notes.txt
    slidebase clean marbles
    slidebase clean
    [[ $(ls db) == notes.txt ]]
}
