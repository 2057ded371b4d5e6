client_sources += files('asset_fetcher.c')
