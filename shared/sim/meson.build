# Each row of a table names its source, in quotes.
foreach table : ['commands', 'kinds']
  listed = []
  foreach row : import('fs').read(table + '.def').split('\n')
    if row.startswith('NG_') and row.split('"')[1] not in listed
      listed += row.split('"')[1]
      core_sources += files(table / listed[-1])
    endif
  endforeach
endforeach
